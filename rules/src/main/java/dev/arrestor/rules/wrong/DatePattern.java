package dev.arrestor.rules.wrong;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.text.Arguments;
import dev.arrestor.facts.text.DateOptions;
import dev.arrestor.facts.text.DatePatterns;
import dev.arrestor.model.repair.Remedy;
import dev.arrestor.model.repair.Repair;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;
import java.util.List;
import java.util.stream.Collectors;

@AutoService(Rule.class)
public final class DatePattern implements Rule {
  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    Arguments.datePatterns(facts).forEach(pattern -> check(facts, pattern, true, reporter));
    DateOptions.in(facts)
        .forEach(option -> check(facts, option.pattern(), option.isApplied(), reporter));
  }

  private static void check(
      Facts facts, Arguments.Argument pattern, boolean isApplied, Reporter reporter) {
    List<DatePatterns.Slip> slips =
        DatePatterns.slips(pattern.value()).stream()
            .filter(slip -> !(slip.lacksHalfDay() && hasHalfDayApart(facts, pattern)))
            .toList();
    if (slips.isEmpty()) {
      return;
    }
    String faults =
        slips.stream()
            .map(slip -> slip.letters() + " " + slip.effect())
            .distinct()
            .collect(Collectors.joining("; "));
    String corrected = DatePatterns.corrected(pattern.value(), slips);
    reporter
        .report(pattern.span(), pattern.flow(), "in \"%s\", %s".formatted(pattern.value(), faults))
        .severity(isApplied ? Severity.ERROR : Severity.WARNING)
        .label(
            isApplied
                ? "a letter is in the wrong case"
                : "wrong once a column has the type that it is for")
        .related(pattern.use(), "used for " + pattern.taker() + " here")
        .help("write \"" + corrected + "\"")
        .fix(
            Remedy.unsafe(
                "write \"" + corrected + "\", which changes how dates are read and written",
                new Repair.ReplaceString(pattern.span(), corrected)));
  }

  /** What is formatted may have its AM or PM in another column. What is parsed can't. */
  private static boolean hasHalfDayApart(Facts facts, Arguments.Argument pattern) {
    List<Arguments.Argument> formats = Arguments.at(facts, 1, "date_format", "from_unixtime");
    return formats.stream().anyMatch(format -> format.use().equals(pattern.use()))
        && formats.stream()
            .map(Arguments.Argument::value)
            .anyMatch(DatePatterns::givesHalfDayApart);
  }
}
