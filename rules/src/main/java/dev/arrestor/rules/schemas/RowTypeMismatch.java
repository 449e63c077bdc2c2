package dev.arrestor.rules.schemas;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.mismatch.Certainty;
import dev.arrestor.facts.mismatch.PartitionFolders;
import dev.arrestor.facts.mismatch.PossibleTypes;
import dev.arrestor.facts.mismatch.RowReads;
import dev.arrestor.facts.mismatch.RowValues;
import dev.arrestor.facts.schema.Attribute;
import dev.arrestor.facts.schema.Schema;
import dev.arrestor.facts.schema.Schemas;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.print.Brief;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.type.DataType;
import dev.arrestor.rule.Diagnosis;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;
import java.util.Optional;

@AutoService(Rule.class)
public final class RowTypeMismatch implements Rule {
  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Event.RowRead read : RowReads.unguarded(facts)) {
      Schema schema = Schemas.of(facts).output(read.plan());
      Optional<Attribute> misread =
          schema
              .field(read.key())
              .filter(
                  column ->
                      PossibleTypes.of(column, read.plan()).stream()
                          .allMatch(
                              type -> RowValues.cannotRead(type, read.getter(), read.expected())));
      if (misread.isPresent()) {
        Certainty.of(facts)
            .of(read.plan(), read.site())
            .ifPresent(
                level ->
                    wrongType(read, misread.get(), reporter)
                        .severity(PossibleTypes.level(facts, misread.get(), level)));
      } else if (RowReads.isOutOfRange(read, schema)) {
        Certainty.of(facts)
            .of(read.plan(), read.site())
            .map(level -> PartitionFolders.mayWiden(facts, read.plan()) ? Severity.WARNING : level)
            .ifPresent(level -> pastTheEnd(read, schema, reporter).severity(level));
      }
    }
  }

  private static Diagnosis pastTheEnd(Event.RowRead read, Schema schema, Reporter reporter) {
    return reporter
        .report(
            read.site(),
            "the row has no field %s: its %s fields are numbered from 0"
                .formatted(Brief.of(read.key()), schema.columns().size()))
        .label("past the end")
        .help("read the field by its name, with getAs");
  }

  private static Diagnosis wrongType(Event.RowRead read, Attribute column, Reporter reporter) {
    List<DataType> types = PossibleTypes.of(column, read.plan());
    DataType type = types.get(0);
    String getter = RowValues.getter(type).orElseThrow();
    boolean generic = read.getter().equals("getAs") || read.getter().equals("get");
    String name = Name.isKnown(column.name()) ? column.name() : "field " + Brief.of(read.key());
    String attempt = generic ? "reading it as " + read.expected().simpleName() : read.getter();
    String instead =
        RowValues.javaClass(type)
            .filter(unused -> generic)
            .map(each -> "read it as " + each)
            .orElse("use " + getter);
    Repair rename = new Repair.RenameMethod(read.site().span(), getter);
    return reporter
        .report(
            read.site(),
            "%s is %s, so %s throws a ClassCastException"
                .formatted(name, PossibleTypes.spell(types), attempt))
        .label("a Row converts nothing")
        .help(types.size() > 1 ? "cast the column" : instead + ", or cast the column")
        .fix(
            generic || types.size() > 1
                ? null
                : Remedy.unsafe("use " + getter + ", whose result has another type", rename));
  }
}
