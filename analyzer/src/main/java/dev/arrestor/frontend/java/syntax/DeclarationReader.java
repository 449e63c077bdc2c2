package dev.arrestor.frontend.java.syntax;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CallableDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithExtends;
import com.github.javaparser.ast.nodeTypes.NodeWithImplements;
import com.github.javaparser.ast.nodeTypes.NodeWithModifiers;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.IntersectionType;
import com.github.javaparser.ast.type.PrimitiveType;
import com.github.javaparser.ast.type.Type;
import com.github.javaparser.ast.type.VoidType;
import dev.arrestor.model.source.Span;
import dev.arrestor.model.type.HostClass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one file's declarations from JavaParser's tree, and keeps track of where it is. */
final class DeclarationReader {
  /** The member whose code is being read. */
  private record Member(
      TypeDecl owner, boolean isStatic, boolean initializes, Set<String> locals) {}

  private final Unit unit;
  private final Pieces pieces;
  private final ExpressionReader expressions = new ExpressionReader(this);
  private final Deque<Member> members = new ArrayDeque<>();
  private final Map<String, String> words = new HashMap<>();
  private final Set<String> typeVariables = new HashSet<>();

  DeclarationReader(Unit unit, Pieces pieces) {
    this.unit = unit;
    this.pieces = pieces;
  }

  Unit read() {
    pieces.types(type -> type(type, null, TypeDecl.Placement.MEMBER));
    return unit;
  }

  Pieces pieces() {
    return pieces;
  }

  /** A name as it is written, which the tree does not have. Of a dotted one, the last part. */
  String word(Node name) {
    return word(span(name.getTokenRange().orElseThrow().getEnd()));
  }

  /**
   * One string for each name of the file, which saves memory and lets most comparisons end at once.
   */
  String word(Span name) {
    String word = name.text();
    return Objects.requireNonNullElse(words.putIfAbsent(word, word), word);
  }

  Span span(Node node) {
    return pieces.span(node.getRange().orElse(null));
  }

  private Span span(JavaToken token) {
    return pieces.span(token.getRange().orElse(null));
  }

  TypeName typeName(Type type) {
    if (type instanceof ArrayType array) {
      return typeName(array.getComponentType()).array(1);
    } else if (type instanceof ClassOrInterfaceType named) {
      String name = dottedName(named);
      if (name.equals("var")
          || name.equals("val")
          || name.equals("lombok.val")
          || typeVariables.contains(name)) {
        return TypeName.INFERRED;
      }
      return new TypeName(name, named.getTypeArguments().map(this::typeNames).orElse(List.of()), 0);
    } else if (type instanceof IntersectionType both) {
      // A lambda that is cast to several types has most often been made serializable.
      return span(both.getElements().get(0)).text().contains("UDF")
          ? typeName(both.getElements().get(0))
          : TypeName.of("java.io.Serializable");
    }
    return type instanceof PrimitiveType || type instanceof VoidType
        ? TypeName.of(type.asString())
        : TypeName.INFERRED;
  }

  private String dottedName(ClassOrInterfaceType type) {
    ClassOrInterfaceType scope = type.getScope().orElse(null);
    return scope == null ? word(type.getName()) : dottedName(scope) + "." + word(type.getName());
  }

  Variable local(Type type, NodeWithSimpleName<?> declaration) {
    Variable variable = variable(typeName(type), declaration);
    members.element().locals().add(variable.name());
    return variable;
  }

  private Variable variable(TypeName type, NodeWithSimpleName<?> declaration) {
    // The name of `int a[]` takes in its brackets.
    Span name = span(declaration.getName().getTokenRange().orElseThrow().getBegin());
    return new Variable(type, word(name), name);
  }

  Variable parameter(Parameter parameter) {
    Variable variable = local(parameter.getType(), parameter);
    return parameter.isVarArgs()
        ? new Variable(variable.type().array(1), variable.name(), variable.span())
        : variable;
  }

  void noteCall(String name) {
    unit.calledNames().add(name);
  }

  void noteAssignment(Expression target) {
    Member member = members.element();
    Set<String> own =
        member.initializes() && !expressions.inLambda()
            ? unit.initializedFields()
            : unit.reassignedFields();
    if (target instanceof Expression.Select select) {
      (select.scope() instanceof Expression.This ? own : unit.fieldsAssignedByPath())
          .add(select.name());
    } else if (target instanceof Expression.Identifier name
        && !member.locals().contains(name.name())) {
      own.add(name.name());
    }
  }

  void localType(TypeDeclaration<?> declaration) {
    type(declaration, members.element().owner(), TypeDecl.Placement.LOCAL);
  }

  TypeDecl anonymousType(ObjectCreationExpr creation) {
    Modifiers modifiers =
        new Modifiers(members.element().isStatic() ? Set.of("static") : Set.of(), Set.of());
    TypeDecl type =
        declare(
            members.element().owner(),
            new TypeDecl.Header(
                word(creation.getType().getName()),
                HostClass.Kind.CLASS,
                modifiers,
                List.of(typeName(creation.getType())),
                TypeDecl.Placement.ANONYMOUS,
                span(creation.getType())));
    pieces.members(
        creation, creation.getAnonymousClassBody().orElseThrow(), member -> member(member, type));
    return type;
  }

  private void type(
      TypeDeclaration<?> node, @Nullable TypeDecl outer, TypeDecl.Placement placement) {
    noteTypeVariables(node);
    List<TypeName> supertypes = new ArrayList<>();
    if (node instanceof NodeWithExtends<?> extending) {
      supertypes.addAll(typeNames(extending.getExtendedTypes()));
    }
    if (node instanceof NodeWithImplements<?> implementing) {
      supertypes.addAll(typeNames(implementing.getImplementedTypes()));
    }
    List<String> implied = new ArrayList<>();
    if (outer != null && outer.is(HostClass.Kind.INTERFACE)) {
      implied.addAll(List.of("public", "static"));
    }
    if (placement == TypeDecl.Placement.LOCAL && members.element().isStatic()) {
      implied.add("static");
    }
    if (node instanceof ClassOrInterfaceDeclaration plain
        && plain.getExtendedTypes().isNonEmpty()) {
      implied.add("extends");
    }
    TypeDecl type =
        declare(
            outer,
            new TypeDecl.Header(
                word(node.getName()),
                kind(node),
                modifiers(node, node.getAnnotations(), implied),
                supertypes,
                placement,
                span(node.getName())));
    if (node instanceof RecordDeclaration record) {
      for (Parameter component : record.getParameters()) {
        Variable variable = within(type, false, true, () -> parameter(component));
        type.add(
            new FieldDecl(
                type, new Modifiers(Set.of("private", "final"), Set.of()), variable, null));
      }
    } else if (node instanceof EnumDeclaration enumeration) {
      enumeration.getEntries().forEach(entry -> constant(entry, type));
    }
    pieces.members(node, node.getMembers(), member -> member(member, type));
  }

  private TypeDecl declare(@Nullable TypeDecl outer, TypeDecl.Header header) {
    TypeDecl type = new TypeDecl(unit, outer, header);
    unit.types().add(type);
    return type;
  }

  private void constant(EnumConstantDeclaration entry, TypeDecl owner) {
    TypeName type = TypeName.of(owner.simpleName());
    Expression value =
        span(entry).text().endsWith("}")
            ? null
            : within(
                owner,
                true,
                true,
                () ->
                    new Expression.New(
                        type,
                        expressions.arguments(entry.getName(), entry.getArguments()),
                        null,
                        span(entry)));
    Modifiers modifiers = new Modifiers(Set.of("public", "static", "final", "enum"), Set.of());
    owner.add(new FieldDecl(owner, modifiers, variable(type, entry), value));
  }

  private void member(BodyDeclaration<?> node, TypeDecl owner) {
    if (node instanceof TypeDeclaration<?> type) {
      type(type, owner, TypeDecl.Placement.MEMBER);
    } else if (node instanceof FieldDeclaration field) {
      Modifiers modifiers =
          modifiers(
              field,
              field.getAnnotations(),
              owner.is(HostClass.Kind.INTERFACE)
                  ? List.of("public", "static", "final")
                  : List.of());
      for (VariableDeclarator each : field.getVariables()) {
        Variable variable = variable(typeName(each.getType()), each);
        owner.add(
            within(
                owner,
                modifiers.isStatic(),
                true,
                () ->
                    new FieldDecl(
                        owner,
                        modifiers,
                        variable,
                        each.getInitializer().map(expressions::read).orElse(null))));
      }
    } else if (node instanceof MethodDeclaration method) {
      callable(
          method, owner, word(method.getName()), method.getType(), method.getBody().orElse(null));
    } else if (node instanceof ConstructorDeclaration constructor) {
      callable(constructor, owner, MethodDecl.CONSTRUCTOR, new VoidType(), constructor.getBody());
    } else if (node instanceof InitializerDeclaration block) {
      Modifiers modifiers = new Modifiers(block.isStatic() ? Set.of("static") : Set.of(), Set.of());
      Statement body =
          within(
              owner, block.isStatic(), true, () -> expressions.statements().read(block.getBody()));
      owner.add(
          new MethodDecl(
              owner,
              modifiers,
              MethodDecl.INITIALIZER,
              List.of(),
              false,
              TypeName.of("void"),
              body,
              span(block)));
    }
  }

  private void callable(
      CallableDeclaration<?> node,
      TypeDecl owner,
      String name,
      Type result,
      @Nullable BlockStmt code) {
    noteTypeVariables(node);
    Modifiers modifiers = modifiers(node, node.getAnnotations(), List.of());
    owner.add(
        within(
            owner,
            modifiers.isStatic(),
            name.equals(MethodDecl.CONSTRUCTOR),
            () -> {
              List<Variable> parameters =
                  ExpressionReader.map(node.getParameters(), this::parameter);
              Statement body = code == null ? null : expressions.statements().read(code);
              return new MethodDecl(
                  owner,
                  modifiers,
                  name,
                  parameters,
                  node.isVariableArityMethod(),
                  typeName(result),
                  body,
                  span(node.getName()));
            }));
  }

  private <T> T within(TypeDecl owner, boolean isStatic, boolean initializes, Supplier<T> reader) {
    members.push(new Member(owner, isStatic, initializes, new HashSet<>()));
    T result = reader.get();
    members.pop();
    return result;
  }

  private void noteTypeVariables(Node node) {
    if (node instanceof NodeWithTypeParameters<?> generic) {
      generic.getTypeParameters().forEach(variable -> typeVariables.add(word(variable.getName())));
    }
  }

  private List<TypeName> typeNames(List<? extends Type> types) {
    return ExpressionReader.map(types, this::typeName);
  }

  private static HostClass.Kind kind(TypeDeclaration<?> node) {
    if (node instanceof ClassOrInterfaceDeclaration plain && !plain.isInterface()) {
      return HostClass.Kind.CLASS;
    }
    if (node instanceof EnumDeclaration) {
      return HostClass.Kind.ENUM;
    }
    return node instanceof RecordDeclaration ? HostClass.Kind.RECORD : HostClass.Kind.INTERFACE;
  }

  private Modifiers modifiers(
      NodeWithModifiers<?> node, List<AnnotationExpr> annotations, List<String> implied) {
    Set<String> keywords = new HashSet<>(implied);
    node.getModifiers().forEach(modifier -> keywords.add(modifier.getKeyword().asString()));
    return new Modifiers(
        Set.copyOf(keywords),
        Set.copyOf(ExpressionReader.map(annotations, each -> word(each.getName()))));
  }
}
