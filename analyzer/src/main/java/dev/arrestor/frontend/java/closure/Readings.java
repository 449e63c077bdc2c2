package dev.arrestor.frontend.java.closure;

import dev.arrestor.frontend.JobBuilder;
import dev.arrestor.frontend.java.value.SparkValue.Handle;
import dev.arrestor.frontend.java.value.Value;
import dev.arrestor.frontend.java.value.Value.Unknown;
import dev.arrestor.frontend.java.value.Values;
import dev.arrestor.model.job.ClosureEvent.AccumulatorAccess;
import dev.arrestor.model.job.ClosureEvent.AccumulatorUse;
import dev.arrestor.model.source.Span;
import java.util.HashMap;
import java.util.Map;

/** The values that a job takes from accumulators. */
final class Readings {
  private final JobBuilder job;

  /** By the id of the value that each gave. */
  private final Map<Integer, AccumulatorUse> taken = new HashMap<>();

  /** By the accumulator. */
  private final Map<Integer, AccumulatorUse> latest = new HashMap<>();

  Readings(JobBuilder job) {
    this.job = job;
  }

  void take(Handle accumulator, Value result, Span at) {
    if (accumulator.subject() instanceof Unknown identity) {
      AccumulatorUse read =
          job.emit(new AccumulatorUse(job.site(at), identity.id(), AccumulatorAccess.READ));
      taken.put(Values.idOf(result), read);
      latest.put(identity.id(), read);
    }
  }

  /**
   * A value that is used again beside a newer one is a baseline. The job counts from there, so it
   * is noted as a reset that sits on the read.
   */
  void recall(Value value) {
    AccumulatorUse read = taken.isEmpty() ? null : taken.get(Values.idOf(value));
    if (read != null && !read.equals(latest.get(read.accumulator()))) {
      job.emit(
          new AccumulatorUse(
              job.site(read.site().span()), read.accumulator(), AccumulatorAccess.RESET));
    }
  }
}
