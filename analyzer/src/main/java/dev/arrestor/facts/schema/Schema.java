package dev.arrestor.facts.schema;

import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.source.Name;
import dev.arrestor.model.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The columns of a plan's result: all of them, some, or none that are known. */
public final class Schema {
  private final Names names;
  private final List<Attribute> columns;
  private final Unlisted unlisted;
  private final List<Attribute> hidden;
  private final boolean ordered;

  /**
   * Of the listed columns and perhaps others.
   *
   * @param hidden the keys that a join by name merged, which only a qualified name still reaches
   * @param ordered whether the listed columns are known to be in this order
   */
  Schema(
      Names names,
      List<Attribute> columns,
      Unlisted unlisted,
      List<Attribute> hidden,
      boolean ordered) {
    this.names = names;
    this.columns = List.copyOf(columns);
    this.unlisted = unlisted;
    this.hidden = hidden;
    this.ordered = ordered;
  }

  static Schema of(Names names, List<Attribute> columns, Unlisted unlisted) {
    return new Schema(names, columns, unlisted, List.of(), true);
  }

  static Schema unknown(Plan plan, Names names) {
    return of(names, List.of(), Unlisted.anyOf(plan, names));
  }

  static Schema declared(Plan plan, Names names, DataType.Struct struct) {
    List<Attribute> columns = new ArrayList<>();
    for (DataType.Field field : struct.fields()) {
      columns.add(
          Attribute.stored(
              plan, field.name(), field.type(), Nullability.declared(field.nullable())));
    }
    return of(names, columns, struct.complete() ? Unlisted.NONE : Unlisted.anyOf(plan, names));
  }

  /** The columns that are known of. */
  public List<Attribute> columns() {
    return columns;
  }

  public List<String> names() {
    return columns.stream().map(Attribute::name).toList();
  }

  /**
   * Whether these are certainly all the columns, and each one's name is known. Types may not be.
   */
  public boolean isComplete() {
    return width().isPresent() && columns.stream().allMatch(column -> Name.isKnown(column.name()));
  }

  public boolean isUnknown() {
    return columns.isEmpty() && isOpen();
  }

  /** The number of columns, which may be known though some names are not. */
  public OptionalInt width() {
    return !isOpen() && columns.stream().allMatch(Attribute::isCertain)
        ? OptionalInt.of(columns.size())
        : OptionalInt.empty();
  }

  /** Whether each column's position is its place in {@link #columns()}. */
  public boolean hasKnownPositions() {
    return ordered && width().isPresent();
  }

  /** The one column with this exact name, in which a dot is just a character. */
  public Optional<Attribute> column(String name) {
    return resolve(List.of(name)).column();
  }

  /** The column that a row's getter reads, by its exact name or its position. */
  public Optional<Attribute> field(Expr key) {
    Object value = key instanceof Expr.Literal literal ? literal.value() : null;
    if (value instanceof String name) {
      return column(name).filter(column -> column.name().equals(name));
    } else if (value instanceof Integer index && index >= 0) {
      return hasKnownPositions() ? columns.stream().skip(index).findFirst() : anyColumn();
    }
    return Optional.empty();
  }

  /** A column that stands for each of them, where none is known of. */
  public Optional<Attribute> anyColumn() {
    return isUnknown() ? unlisted.find(Names.UNKNOWN).stream().findFirst() : Optional.empty();
  }

  /** What a name, with any qualifier and fields, means in this result. */
  public Resolution resolve(List<String> path) {
    return new PathLookup(this, names).resolve(path);
  }

  /** Whether the name may be the alias, view or table of some column. */
  public boolean mayQualify(String name) {
    return isOpen()
        || Stream.concat(columns.stream(), hidden.stream())
            .flatMap(column -> column.qualifier().stream())
            .anyMatch(part -> names.maybeSame(part, name));
  }

  /** Where an upstream column is in this result, under whatever names it now has. */
  public List<Attribute> copiesOf(Attribute upstream) {
    return Stream.concat(columns.stream(), unlisted.find(upstream.origin().name()).stream())
        .filter(upstream::isSameAs)
        .toList();
  }

  /** The columns with known names. It is complete only if their positions are known too. */
  public DataType.Struct toStruct() {
    return new DataType.Struct(
        columns.stream()
            .filter(column -> column.isCertain() && Name.isKnown(column.name()))
            .map(
                column ->
                    new DataType.Field(
                        column.name(), column.type(), column.nullability() != Nullability.NEVER))
            .toList(),
        isComplete() && ordered);
  }

  /** Whether it may have columns beyond those that it lists. */
  public boolean isOpen() {
    return unlisted != Unlisted.NONE;
  }

  boolean isOrdered() {
    return ordered;
  }

  Unlisted unlisted() {
    return unlisted;
  }

  List<Attribute> hidden() {
    return hidden;
  }

  List<Attribute> listed(String name) {
    List<Attribute> found = new ArrayList<>(1);
    for (int i = 0; i < columns.size(); i++) {
      if (names.same(columns.get(i).name(), name)) {
        found.add(columns.get(i));
      }
    }
    return found;
  }

  /** Every column that may have this name, whatever qualifies it. */
  public List<Attribute> candidates(String name) {
    return Stream.concat(listed(name).stream(), unlisted.find(name).stream()).toList();
  }

  /** The candidates, and the hidden keys of that name. */
  List<Attribute> reachable(String name) {
    return Stream.of(listed(name), hidden, unlisted.find(name))
        .flatMap(List::stream)
        .filter(column -> names.same(column.name(), name))
        .toList();
  }

  Schema with(List<Attribute> otherColumns, Unlisted otherUnlisted) {
    return new Schema(names, otherColumns, otherUnlisted, hidden, ordered);
  }

  Schema withHidden(List<Attribute> otherHidden) {
    return new Schema(names, columns, unlisted, otherHidden, ordered);
  }

  Schema orderedIf(boolean known) {
    return known ? this : new Schema(names, columns, unlisted, hidden, false);
  }

  Schema map(UnaryOperator<Attribute> change) {
    return new Schema(
        names,
        columns.stream().map(change).toList(),
        unlisted.map(change),
        hidden.stream().map(change).toList(),
        ordered);
  }

  /** These columns and then the other's. */
  Schema beside(Schema other, Plan plan) {
    return new Schema(
        names,
        Stream.concat(columns.stream(), other.columns.stream()).toList(),
        unlisted.beside(other.unlisted, plan),
        Stream.concat(hidden.stream(), other.hidden.stream()).toList(),
        ordered && other.ordered);
  }
}
