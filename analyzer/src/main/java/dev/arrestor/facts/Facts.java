package dev.arrestor.facts;

import dev.arrestor.model.flow.Flow;
import dev.arrestor.model.job.Event;
import dev.arrestor.model.job.Job;
import dev.arrestor.model.job.Program;
import dev.arrestor.model.plan.Expr;
import dev.arrestor.model.plan.Plan;
import dev.arrestor.model.plan.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One job, and all that has been worked out about it. Each kind of fact is a class with a static
 * {@code of(Facts)}, computed on first use and shared by all rules. One thread uses it at a time.
 */
public final class Facts {
  /** A plan with its step as the kind that was asked for. */
  public record Node<S extends Step>(Plan plan, S step) {}

  /** An expression, and the plan whose step holds it; null for a Column that no plan uses. */
  public record Use<E extends Expr>(E expr, @Nullable Plan plan) {
    public Flow flow() {
      return plan == null ? Flow.ROOT : plan.site().flow();
    }
  }

  private final Job job;
  private final Program program;
  private final Environment environment;
  private final Map<Class<?>, Object> programFacts;
  private final Map<Class<?>, Object> jobFacts = new HashMap<>();
  private final ByKind contents = new ByKind();
  private final Map<Plan, List<Plan>> consumers = new HashMap<>();

  private Facts(
      Job job, Program program, Environment environment, Map<Class<?>, Object> programFacts) {
    this.job = job;
    this.program = program;
    this.environment = environment;
    this.programFacts = programFacts;
    for (Event event : job.events()) {
      contents.add(event, event);
    }
    for (Plan plan : job.plans()) {
      contents.add(plan.step(), new Node<>(plan, plan.step()));
      for (Expr root : plan.step().expressions()) {
        addUses(root, plan);
      }
      for (Plan input : plan.inputs()) {
        consumers.computeIfAbsent(input, unused -> new ArrayList<>()).add(plan);
      }
    }
    job.looseColumns().forEach(root -> addUses(root, null));
  }

  /** Makes the facts of the program's jobs, which share what concerns the whole program. */
  public static Function<Job, Facts> about(
      Program program, Function<Job, Environment> environment) {
    Map<Class<?>, Object> programFacts = new HashMap<>();
    return job -> new Facts(job, program, environment.apply(job), programFacts);
  }

  public Job job() {
    return job;
  }

  public Program program() {
    return program;
  }

  public Environment environment() {
    return environment;
  }

  public <E extends Event> List<E> events(Class<E> kind) {
    return contents.of(kind);
  }

  public <S extends Step> List<Node<S>> steps(Class<S> kind) {
    return contents.of(kind);
  }

  /** Every expression of a kind, at any depth, once for each step that uses it. */
  public <E extends Expr> List<Use<E>> expressions(Class<E> kind) {
    return contents.of(kind);
  }

  public List<Use<Expr.Call>> calls(String... functions) {
    List<Use<Expr.Call>> found = new ArrayList<>();
    for (Use<Expr.Call> use : expressions(Expr.Call.class)) {
      if (use.expr().is(functions)) {
        found.add(use);
      }
    }
    return found;
  }

  /** The plans that have this one as an input. */
  public List<Plan> consumers(Plan plan) {
    return consumers.getOrDefault(plan, List.of());
  }

  /** The job's one instance of a kind of fact. */
  public <T> T shared(Class<T> kind, Function<Facts, T> compute) {
    return once(jobFacts, kind, compute, this);
  }

  /**
   * The program's one instance of a kind of fact. Many threads use it, so it must be safe for that.
   */
  public <T> T sharedByAllJobs(Class<T> kind, Function<Program, T> compute) {
    synchronized (programFacts) {
      return once(programFacts, kind, compute, program);
    }
  }

  // Not computeIfAbsent, since one fact may ask for another while it is being made.
  private static <S, T> T once(
      Map<Class<?>, Object> known, Class<T> kind, Function<S, T> compute, S subject) {
    Object fact = known.get(kind);
    if (fact == null) {
      fact = compute.apply(subject);
      known.put(kind, fact);
    }
    return kind.cast(fact);
  }

  private void addUses(Expr root, @Nullable Plan plan) {
    for (Expr expr : root.descendants()) {
      contents.add(expr, new Use<>(expr, plan));
    }
  }
}
