package dev.arrestor.model.plan;

import dev.arrestor.model.flow.Site;
import dev.arrestor.model.source.Span;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Dataset or RDD: one step over its inputs. Pipelines share nodes, so plans compare by identity
 * and every traversal must be memoised.
 */
public final class Plan implements Serializable {
  public enum Api {
    DATASET,
    RDD
  }

  private final Step step;
  private final List<Plan> inputs;
  private final Api api;
  private final Site site;
  private transient volatile @Nullable List<Plan> subqueries;

  public Plan(Step step, List<Plan> inputs, Api api, Site site) {
    this.step = step;
    this.inputs = List.copyOf(inputs);
    this.api = api;
    this.site = site;
  }

  public Step step() {
    return step;
  }

  public List<Plan> inputs() {
    return inputs;
  }

  /** The only input, or the left one. */
  public Plan input() {
    return inputs.get(0);
  }

  public Api api() {
    return api;
  }

  public Site site() {
    return site;
  }

  public Span span() {
    return site.span();
  }

  public boolean isRdd() {
    return api == Api.RDD;
  }

  /** The plans of the subqueries in this step's expressions. */
  public List<Plan> subqueries() {
    List<Plan> known = subqueries;
    if (known == null) {
      List<Plan> found = new ArrayList<>();
      for (Expr expression : step.expressions()) {
        for (Expr.Subquery subquery : expression.find(Expr.Subquery.class)) {
          found.add(subquery.plan());
        }
      }
      known = List.copyOf(found);
      subqueries = known;
    }
    return known;
  }

  /** This plan and all that it reads, subqueries included: each once, inputs first. */
  public List<Plan> lineage() {
    return lineage(List.of(this));
  }

  public static List<Plan> lineage(Collection<Plan> ends) {
    Set<Plan> done = new LinkedHashSet<>();
    Set<Plan> opened = new HashSet<>();
    Deque<Plan> pending = new ArrayDeque<>(ends);
    while (!pending.isEmpty()) {
      Plan next = pending.element();
      if (opened.add(next)) {
        for (Plan subquery : next.subqueries()) {
          pending.push(subquery);
        }
        for (int i = next.inputs.size() - 1; i >= 0; i--) {
          pending.push(next.inputs.get(i));
        }
      } else {
        done.add(pending.pop());
      }
    }
    return List.copyOf(done);
  }

  // The JVM is slow to make an identity hash.
  @Override
  public int hashCode() {
    return site.order();
  }

  @Override
  public String toString() {
    return step.getClass().getSimpleName() + "@" + span().line();
  }
}
