package dev.arrestor.cli;

import dev.arrestor.check.Checker;
import dev.arrestor.check.Request;
import dev.arrestor.check.Result;
import dev.arrestor.check.WarmUp;
import dev.arrestor.report.Format;
import dev.arrestor.rule.Rule;
import dev.arrestor.rule.RulePage;
import dev.arrestor.rule.Rules;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Does a little of everything, so that the launcher can archive the classes that real runs load.
 * The example is too small for that, so the examples of the rules' pages join it, in memory.
 */
public final class Rehearsal {
  private static final String IMPORTS =
      """
      import static org.apache.spark.sql.functions.*;
      import java.util.*;
      import org.apache.spark.*;
      import org.apache.spark.api.java.*;
      import org.apache.spark.api.java.function.*;
      import org.apache.spark.sql.*;
      import org.apache.spark.sql.api.java.*;
      import org.apache.spark.sql.expressions.*;
      import org.apache.spark.sql.types.*;
      import scala.Tuple2;
      """;
  private static final Pattern MEMBER = Pattern.compile("(?m)^(public|private|static|class|void) ");

  private Rehearsal() {}

  /** Takes the example's folder, and changes nothing in it. */
  public static void main(String[] arguments) throws IOException {
    Path example = Path.of(arguments[0]);
    WarmUp.check();
    Main.run(Terminal.of(example, System.out, System.err, false), "check", "--no-baseline");
    Request request = Request.in(example).withoutBaseline();
    for (Rule rule : Rules.all()) {
      String name = rule.getClass().getSimpleName();
      for (String section : List.of("Bad", "Good")) {
        RulePage.of(rule)
            .code(section, "java")
            .ifPresent(
                code ->
                    request.overlay(
                        Path.of(section + name + ".java"), inClass(section + name, code)));
      }
    }
    Result result = new Checker().check(request);
    for (Format format : Format.all()) {
      format.write(result, Writer.nullWriter());
    }
  }

  private static String inClass(String name, String code) {
    String members =
        MEMBER.matcher(code).find()
            ? code
            : "void run(SparkSession spark, JavaSparkContext sc) {" + code + "}";
    return IMPORTS + "class " + name + " {" + members + "}";
  }
}
