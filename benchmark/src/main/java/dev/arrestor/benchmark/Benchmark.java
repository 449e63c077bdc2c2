package dev.arrestor.benchmark;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

@Command(
    name = "benchmark/run",
    description = "Times whole processes side by side, and compares findings.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      PmdRace.class,
      FormatRace.class,
      MavenRace.class,
      ConfirmRace.class,
      EditorRace.class,
      CallCoverage.class,
      FindingsDiff.class
    })
public final class Benchmark {
  private Benchmark() {}

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmark()).execute(arguments));
  }
}
