package dev.arrestor.frontend.java.udf;

import dev.arrestor.frontend.java.syntax.Statement;
import dev.arrestor.frontend.java.syntax.TypeDecl;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.type.HostType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The code of a function that is given to Spark. A method reference is a body that makes the call.
 *
 * @param types the parameters' types, each {@link HostType#UNKNOWN} where the code does not say
 * @param owner the class in which its names are resolved
 * @param captured a captured local or instance field that is a number, boolean or string and never
 *     changes
 */
public record FunctionBody(
    List<String> names,
    List<HostType> types,
    Statement body,
    TypeDecl owner,
    Function<String, Optional<Captured>> captured) {
  /** {@code value} is a literal, or an unknown value labelled with the variable's name. */
  public record Captured(Expr value, boolean mayBeNull) {}
}
