package dev.arrestor.cli;

import dev.arrestor.ArrestorException;
import dev.arrestor.Version;
import dev.arrestor.check.WarmUp;
import dev.arrestor.cli.lsp.LspCommand;
import dev.arrestor.confirm.Confirmer;
import dev.arrestor.report.Wording;
import dev.arrestor.rule.Spelling;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line. */
@Command(
    name = "arrestor",
    description =
        "Finds the mistakes in Apache Spark code that compile, and proves them on a local Spark.",
    synopsisSubcommandLabel = "COMMAND",
    versionProvider = Main.VersionLine.class,
    exitCodeListHeading = "Exit status:%n",
    exitCodeList = {
      "0:Passed.",
      "1:Findings at or above --fail-on.",
      "2:Arrestor could not do what was asked."
    })
public final class Main {
  static final int PASSED = 0;
  static final int FINDINGS = 1;
  static final int FAILED = 2;

  private static final Set<String> CHECKING = Set.of("check", "fix", "baseline", "lsp");

  static final class VersionLine implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"arrestor " + Version.NUMBER};
    }
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length > 0 && CHECKING.contains(arguments[0])) {
      WarmUp.start();
    }
    Terminal terminal =
        Terminal.of(
            Path.of("").toAbsolutePath(),
            new FileOutputStream(FileDescriptor.out),
            System.err,
            CommandLine.Help.Ansi.AUTO.enabled());
    System.exit(run(terminal, arguments));
  }

  /** Runs one command and returns its exit status. */
  public static int run(Terminal terminal, String... arguments) {
    try {
      int status = commandLine(terminal, arguments).execute(arguments);
      return terminal.out().checkError()
          ? fail(terminal, "can't write to standard output")
          : status;
    } catch (OutOfMemoryError e) {
      return fail(terminal, "out of memory; give Java more, as in ARRESTOR_OPTS=-Xmx4g");
    } catch (Error e) {
      return fail(terminal, e);
    } finally {
      terminal.err().flush();
    }
  }

  private static Map<String, Supplier<Object>> commands(Terminal terminal) {
    Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
    commands.put("check", () -> new CheckCommand(terminal));
    commands.put("fix", () -> new FixCommand(terminal));
    commands.put("baseline", () -> new BaselineCommand(terminal));
    commands.put("init", () -> new InitCommand(terminal));
    commands.put("plan", () -> new PlanCommand(terminal));
    commands.put("explain", () -> new ExplainCommand(terminal));
    commands.put("lsp", () -> new LspCommand(terminal));
    commands.put("completion", () -> new CompletionCommand());
    return commands;
  }

  private static CommandLine commandLine(Terminal terminal, String[] arguments) {
    Map<String, Supplier<Object>> commands = commands(terminal);
    // Describing a command to picocli is slow, so only the one that will run is described.
    if (arguments.length > 0
        && commands.containsKey(arguments[0])
        && !arguments[0].equals("completion")) {
      commands.keySet().retainAll(Set.of(arguments[0]));
    }
    CommandLine line = new CommandLine(new Main());
    commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
    return line.setOut(terminal.out())
        .setErr(terminal.err())
        .setExpandAtFiles(false)
        .setParameterExceptionHandler((mistake, typed) -> fail(terminal, describe(mistake)))
        .setExecutionExceptionHandler((failure, command, parsed) -> fail(terminal, failure));
  }

  private static String describe(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    if (mistake instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      if (word.startsWith("-")) {
        return Spelling.unknown(
            "option", word.replaceFirst("=.*", ""), command.getCommandSpec().optionsMap().keySet());
      }
      if (!command.getSubcommands().isEmpty()) {
        return Spelling.unknown("command", word, command.getSubcommands().keySet());
      }
    }
    return mistake.getMessage() + "; see `" + command.getCommandSpec().qualifiedName() + " --help`";
  }

  private static int fail(Terminal terminal, Throwable failure) {
    if (failure instanceof ArrestorException || failure instanceof Confirmer.Unavailable) {
      return fail(terminal, String.valueOf(failure.getMessage()));
    }
    if (Boolean.getBoolean("arrestor.debug")) {
      failure.printStackTrace(terminal.err());
    }
    return fail(
        terminal,
        "internal error: "
            + failure
            + (failure.getCause() == null ? "" : ", after " + failure.getCause())
            + "; ARRESTOR_OPTS=-Darrestor.debug=true shows where");
  }

  private static int fail(Terminal terminal, String message) {
    terminal.err().println("arrestor: " + Wording.printable(message));
    return FAILED;
  }
}
