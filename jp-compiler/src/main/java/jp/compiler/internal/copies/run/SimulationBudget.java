package jp.compiler.internal.copies.run;

/** Keeps the run's time in proportion to the program: the longer it has run, the less it repeats, and in the end nothing. */
final class SimulationBudget {
    private static final long FIRST_LIMIT = 100_000;
    private static final long STEPS_PER_HALVING = 50_000;

    /** The trees that have been evaluated. */
    long steps;

    /** Whether something that took so many steps may run once more. */
    boolean allows(long cost) {
        return cost < FIRST_LIMIT >> Math.min(Integer.SIZE, steps / STEPS_PER_HALVING);
    }
}
