package dev.arrestor.frontend.java.eval;

/** The steps that one job has taken. The longer it runs, the less is followed. */
final class Budget {
  /** Past this many steps no call is followed; at five times as many the job is dropped. */
  static final int STEPS = 100_000;

  private static final int LONG_JOB = 5_000;
  private static final int PATIENCE = 1_500;

  static final class Exhausted extends RuntimeException {}

  private int spent;

  void spendStep() {
    if (++spent > 5 * STEPS) {
      throw new Exhausted();
    }
  }

  int spent() {
    return spent;
  }

  boolean isLeft() {
    return spent < STEPS;
  }

  boolean isLong() {
    return spent > LONG_JOB;
  }

  /** Whether a job that still has no pipeline had better leave its helpers to be run as roots. */
  boolean isOutOfPatience() {
    return spent > PATIENCE;
  }
}
