package dev.arrestor.rules.configuration;

import com.google.auto.service.AutoService;
import dev.arrestor.facts.Facts;
import dev.arrestor.facts.Settings;
import dev.arrestor.facts.settings.SparkKey;
import dev.arrestor.facts.settings.SparkKeys;
import dev.arrestor.model.job.Event;
import dev.arrestor.rule.Reporter;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.Severity;

@AutoService(Rule.class)
public final class ConfigSetTooLate implements Rule {
  /** The one core key that a running session accepts. */
  private static final String PARALLELISM = "spark.default.parallelism";

  private static final String REJECTS_CORE_KEYS =
      "spark.sql.legacy.setCommandRejectsSparkCoreConfs";
  private static final String SET_EARLIER =
      "set it on the builder before the session starts, or with spark-submit's --conf";

  @Override
  public Severity severity() {
    return Severity.ERROR;
  }

  @Override
  public void check(Facts facts, Reporter reporter) {
    for (Event.Setting setting : facts.events(Event.Setting.class)) {
      if (setting.via() == Event.Via.CONF_COPY) {
        checkCopy(facts, setting, reporter);
      } else if (setting.via() == Event.Via.RUNNING_SESSION) {
        checkSession(facts, setting, reporter);
      }
    }
  }

  private static void checkCopy(Facts facts, Event.Setting setting, Reporter reporter) {
    String name = setting.key().toString();
    SparkKeys.Definitions key = SparkKeys.find(name, facts.environment().sparkVersion());
    if (key.all().isEmpty() && !SparkKeys.isInSparksFamily(name)) {
      return;
    }
    reporter
        .report(
            setting.site(),
            "`" + name + "` is set on a SparkConf that Spark no longer reads, so it has no effect")
        .severity(key.always(SparkKey::isFixedAtStart) ? Severity.ERROR : Severity.WARNING)
        .about(setting)
        .label("the context has its own copy")
        .help(
            key.whereKnown(each -> !each.isFixedAtStart())
                ? "set it with the session's conf().set"
                : SET_EARLIER);
  }

  private static void checkSession(Facts facts, Event.Setting setting, Reporter reporter) {
    String name = setting.key().toString();
    SparkKeys.Definitions key = SparkKeys.find(name, facts.environment().sparkVersion());
    boolean core = key.whereKnown(each -> each.scope() == SparkKey.Scope.CORE);
    if (!key.whereKnown(SparkKey::isFixedAtStart)
        || name.equals(PARALLELISM)
        || (core && Settings.of(facts).mayChange(REJECTS_CORE_KEYS, "true", setting.site()))) {
      return;
    }
    // Spark 2 ignores a late core key.
    boolean throwsOnIt =
        key.always(SparkKey::isFixedAtStart) && (!core || facts.environment().mayBeAtLeast(3, 0));
    reporter
        .report(setting.site(), "`" + name + "` can't be changed once the session is running")
        .severity(throwsOnIt ? Severity.ERROR : Severity.WARNING)
        .about(setting)
        .label("too late")
        .help(SET_EARLIER);
  }
}
