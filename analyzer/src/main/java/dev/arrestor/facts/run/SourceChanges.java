package dev.arrestor.facts.run;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.rows.Reads;
import dev.arrestor.facts.schema.Tables;
import dev.arrestor.model.flow.Frame;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Source;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.plan.Storage;
import dev.arrestor.model.source.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Where a job changes data that it also reads, or what a name stands for, so that a later scan sees
 * other rows.
 */
final class SourceChanges {
  private record Change(Site site, Plan read) {}

  private final List<Change> changes = new ArrayList<>();

  private SourceChanges(Facts facts) {
    List<Event.SqlText> unfollowed = Unfollowed.statements(facts);
    for (Facts.Node<Step.Read> read : facts.steps(Step.Read.class)) {
      Source source = read.step().source();
      List<Event> events = new ArrayList<>();
      facts.events(Event.Write.class).stream()
          .filter(write -> Reads.isTargetOf(source, write.sink()))
          .forEach(events::add);
      facts.events(Event.Escape.class).stream()
          .filter(escape -> isCommandOn(source, escape))
          .forEach(events::add);
      unfollowed.stream().filter(sql -> mayAffect(source, sql.text())).forEach(events::add);
      facts.events(Event.NamespaceChosen.class).stream()
          .filter(choice -> isRelative(source, choice.catalog()))
          .forEach(events::add);
      if (isNamedByVariable(source)) {
        events.addAll(facts.events(Event.Setting.class));
        unfollowed.stream()
            .filter(sql -> words(sql.text()).get(0).equals("set"))
            .forEach(events::add);
      }
      events.forEach(event -> changes.add(new Change(event.site(), read.plan())));
    }
  }

  static SourceChanges of(Facts facts) {
    return facts.shared(SourceChanges.class, SourceChanges::new);
  }

  boolean happenIn(Frame.Loop loop, Plan read) {
    return changes.stream()
        .anyMatch(change -> change.read().equals(read) && Loops.isIn(loop, change.site()));
  }

  /**
   * Whether anything that the plan is made from may change at {@code from} or before {@code to}.
   */
  boolean happenBetween(Site from, Site to, Plan plan) {
    return changes.stream()
        .filter(change -> from.order() <= change.site().order() && change.site().mayPrecede(to))
        .anyMatch(change -> plan.lineage().contains(change.read()));
  }

  /** A {@code DELETE}, {@code UPDATE} or {@code MERGE} takes its target's rows out of sight. */
  private static boolean isCommandOn(Source source, Event.Escape escape) {
    if (!escape.site().span().inSql()) {
      return false;
    }
    Plan target = escape.plan();
    while (!target.inputs().isEmpty()) {
      target = target.input();
    }
    return target.step() instanceof Step.Read read
        && Tables.locations(read.source()).stream()
            .anyMatch(name -> Tables.locations(source).stream().anyMatch(name::sameValue));
  }

  /** The statement names the table, as {@code TRUNCATE} does, or chooses its database. */
  private static boolean mayAffect(Source source, Text statement) {
    if (source.storage() != Storage.TABLE) {
      return false;
    }
    List<String> words = words(statement);
    boolean choosesCatalog = words.size() > 2 && words.get(1).equals("catalog");
    if (words.get(0).equals("use") || (words.get(0).equals("set") && choosesCatalog)) {
      return isRelative(source, choosesCatalog);
    }
    return source.locations().stream().map(SourceChanges::identify).anyMatch(words::contains);
  }

  /**
   * Whether it names a table without its database or, if {@code toCatalog}, without its catalog.
   */
  private static boolean isRelative(Source source, boolean toCatalog) {
    return source.storage() == Storage.TABLE
        && source.locations().stream()
            .anyMatch(name -> name.flat().split("\\.", -1).length <= (toCatalog ? 2 : 1));
  }

  private static boolean isNamedByVariable(Source source) {
    return source.locations().stream()
        .flatMap(name -> name.holes().stream())
        .anyMatch(Text.Hole::isFilledBySpark);
  }

  private static List<String> words(Text statement) {
    return List.of(identify(statement).strip().split("[\\s(;]+", -1));
  }

  private static String identify(Text text) {
    return Equivalence.identify(text).toLowerCase(Locale.ROOT).replace("`", "");
  }
}
