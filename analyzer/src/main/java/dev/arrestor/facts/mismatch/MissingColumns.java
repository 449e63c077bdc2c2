package dev.arrestor.facts.mismatch;

import dev.arrestor.facts.Facts;
import dev.arrestor.facts.schema.Resolution;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.facts.schema.Side;
import dev.arrestor.facts.schema.StoredSchemas;
import dev.arrestor.model.experiment.Run;
import dev.arrestor.model.flow.Site;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Sink;
import dev.arrestor.model.plan.Step;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.source.Text;
import dev.arrestor.model.type.DataType;
import dev.arrestor.model.type.Encoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Every place where a job requires a column that is certainly absent. */
public final class MissingColumns {
  /**
   * One absent column.
   *
   * @param span where the name is written, or else the call that requires it
   * @param site the call that fails
   * @param run what Spark rejects
   * @param need who requires it, where the name is not written; else empty
   * @param respell gives the place another name; null where it has none to change
   */
  public record Absence(
      Span span,
      Site site,
      Run run,
      Resolution.Missing missing,
      String need,
      @Nullable Function<String, Repair> respell) {}

  /** How many of a method's first arguments are the names of columns. */
  private static final Map<String, Integer> NAMING_ARGUMENTS =
      Map.of("describe", Integer.MAX_VALUE, "crosstab", 2, "sampleBy", 1, "replace", 1);

  private final Facts facts;
  private final Schemas schemas;
  private final List<Absence> found = new ArrayList<>();

  private MissingColumns(Facts facts) {
    this.facts = facts;
    this.schemas = Schemas.of(facts);
    for (References.Reference each : References.of(facts).all()) {
      if (each.resolution() instanceof Resolution.Missing missing) {
        addColumn(each.column(), each.at().site(), Run.collect(each.at()), missing);
      }
    }
    facts.steps(Step.Join.class).forEach(join -> addKeys(join.plan(), join.step()));
    facts.steps(Step.SetOperation.class).forEach(union -> addUnmatched(union.plan(), union.step()));
    facts.steps(Step.As.class).forEach(as -> addProperties(as.plan(), as.step().encoder()));
    facts.steps(Step.Apply.class).forEach(call -> addArguments(call.plan(), call.step()));
    facts.expressions(Expr.Extract.class).forEach(this::addMember);
    facts.steps(Step.Project.class).forEach(select -> addStars(select.plan(), select.step()));
    RowReads.unguarded(facts).forEach(this::addField);
    facts
        .events(Event.ColumnsNamed.class)
        .forEach(call -> call.names().forEach(name -> addWord(name, call.plan(), call.site())));
    facts.events(Event.Write.class).forEach(this::addLayout);
    facts.events(Event.Write.class).forEach(this::addInserted);
  }

  public static MissingColumns of(Facts facts) {
    return facts.shared(MissingColumns.class, MissingColumns::new);
  }

  public List<Absence> all() {
    return Collections.unmodifiableList(found);
  }

  private void addColumn(Expr.Column column, Site site, Run run, Resolution.Missing missing) {
    Function<String, Repair> respell =
        name -> {
          List<String> path = new ArrayList<>(column.path());
          int at = path.lastIndexOf(missing.name());
          path.set(Math.max(at, 0), name);
          return new Repair.ReplaceExpr(
              column, new Expr.Column(at < 0 ? List.of(name) : path, column.boundTo(), Span.NONE));
        };
    Span span = column.span().isWritten() ? column.span() : site.span();
    found.add(new Absence(span, site, run, missing, "", respell));
  }

  private void addKeys(Plan join, Step.Join step) {
    for (Name key : step.using()) {
      List<Resolution.Missing> sides =
          join.inputs().stream().flatMap(side -> absent(side, key.value()).stream()).toList();
      if (!sides.isEmpty()) {
        String need = sides.size() == 2 ? "" : "the join needs on both sides";
        found.add(
            new Absence(
                key.span(),
                join.site(),
                Run.collect(join),
                sides.get(0),
                need,
                sides.size() == 2 ? respelling(key.span()) : null));
      }
    }
  }

  private void addUnmatched(Plan union, Step.SetOperation step) {
    if (step.matching() == Step.Matching.BY_NAME) {
      for (Side side : Side.values()) {
        schemas.output(side.of(union)).toStruct().fields().stream()
            .flatMap(field -> absent(side.other().of(union), field.name()).stream())
            .findFirst()
            .ifPresent(missing -> addNeed(union, missing, "the other side of the union has"));
      }
    }
  }

  private void addProperties(Plan as, Encoder encoder) {
    Beans.of(facts)
        .find(encoder)
        .ifPresent(
            bean ->
                Beans.decoded(bean).stream()
                    .flatMap(property -> absent(as.input(), property.name()).stream())
                    .findFirst()
                    .ifPresent(
                        missing -> addNeed(as, missing, "is a property of " + Beans.name(bean))));
  }

  private void addArguments(Plan plan, Step.Apply call) {
    call.arguments().stream()
        .limit(NAMING_ARGUMENTS.getOrDefault(call.method(), 0))
        .forEach(
            argument -> {
              if (argument instanceof Expr.Literal literal
                  && literal.value() instanceof String name) {
                addWord(new Name(name, literal.span()), plan.input(), plan.site());
              }
            });
  }

  private void addNeed(Plan plan, Resolution.Missing missing, String need) {
    if (found.stream()
        .noneMatch(other -> other.span().equals(plan.span()) && other.site().equals(plan.site()))) {
      found.add(new Absence(plan.span(), plan.site(), Run.collect(plan), missing, need, null));
    }
  }

  private void addMember(Facts.Use<Expr.Extract> use) {
    Plan plan = use.plan();
    if (plan != null
        && use.expr().key() instanceof Expr.Literal key
        && key.value() instanceof String name
        && Name.isKnown(name)
        && schemas.type(use.expr().value(), plan) instanceof DataType.Struct struct
        && struct.complete()) {
      List<String> fields = struct.fields().stream().map(DataType.Field::name).toList();
      if (fields.stream()
          .noneMatch(field -> schemas.sameName(field, name) || !Name.isKnown(field))) {
        Span span = key.span().isWritten() ? key.span() : plan.span();
        found.add(
            new Absence(
                span,
                plan.site(),
                Run.collect(plan),
                new Resolution.Missing(name, fields),
                "",
                key.span().isWritten() ? respelling(span) : null));
      }
    }
  }

  /** In {@code order.*}, the name is a struct or an alias, which may be an outer query's. */
  private void addStars(Plan plan, Step.Project select) {
    for (Expr item : select.columns()) {
      if (item instanceof Expr.Star star
          && star.boundTo() == null
          && star.qualifier().size() == 1
          && !schemas.visible(plan).mayQualify(star.qualifier().get(0))
          && schemas.resolve(Expr.Column.named(star.qualifier().get(0)), plan)
              instanceof Resolution.Missing missing
          && facts.expressions(Expr.Subquery.class).isEmpty()) {
        found.add(new Absence(star.span(), plan.site(), Run.collect(plan), missing, "", null));
      }
    }
  }

  /** A row's fields are matched by their exact names. */
  private void addField(Event.RowRead read) {
    Schema schema = schemas.output(read.plan());
    if (read.key() instanceof Expr.Literal key
        && key.value() instanceof String name
        && schema.isComplete()
        && !schema.names().contains(name)) {
      Resolution.Missing missing = new Resolution.Missing(name, schema.names());
      found.add(
          new Absence(
              key.span(),
              read.site(),
              Run.getField(read.plan(), name),
              missing,
              "",
              respelling(key.span())));
    }
  }

  private void addLayout(Event.Write write) {
    Sink sink = write.sink();
    if (sink.byPosition() || write.site().span().inSql()) {
      return;
    }
    List<Name> names =
        new ArrayList<>(sink.buckets() == null ? List.of() : sink.buckets().columns());
    for (Expr key : sink.partitionBy()) {
      if (key instanceof Expr.Column column && column.path().size() == 1) {
        names.add(new Name(column.name(), column.span()));
      }
    }
    names.forEach(name -> addName(name, write.plan(), write.site()));
  }

  private void addInserted(Event.Write write) {
    Text target = write.sink().target();
    List<Name> listed = Alignment.listedColumns(write);
    if (target == null || listed.isEmpty()) {
      return;
    }
    DataType.Struct table = StoredSchemas.of(facts).table(target, null, write.site());
    Plan rows =
        new Plan(
            new Step.Local(new Encoder.Rows(table, Span.NONE), 0L, List.of()),
            List.of(),
            Plan.Api.DATASET,
            write.site());
    listed.forEach(name -> addName(name, rows, write.site()));
  }

  /** Any other name may be a path, a pattern or a star. */
  private void addWord(Name name, Plan rows, Site site) {
    if (name.value().matches("\\w+")) {
      addName(name, rows, site);
    }
  }

  private void addName(Name name, Plan rows, Site site) {
    Step select = new Step.Project(List.of(Expr.Column.named(name.value())));
    Run run = Run.collect(new Plan(select, List.of(rows), Plan.Api.DATASET, site));
    absent(rows, name.value())
        .ifPresent(
            missing ->
                found.add(
                    new Absence(name.span(), site, run, missing, "", respelling(name.span()))));
  }

  private Optional<Resolution.Missing> absent(Plan plan, String name) {
    return schemas.output(plan).resolve(List.of(name)) instanceof Resolution.Missing missing
        ? Optional.of(missing)
        : Optional.empty();
  }

  private static Function<String, Repair> respelling(Span span) {
    return name -> new Repair.ReplaceString(span, name);
  }
}
