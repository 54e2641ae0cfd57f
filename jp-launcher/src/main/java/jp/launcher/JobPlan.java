package jp.launcher;

import java.time.Duration;
import java.util.List;

/** The job that a command line asks for. */
record JobPlan(
        int nodeCount,
        List<String> jvmOptions,
        String classPath,
        String mainClass,
        List<String> arguments,
        Duration startTimeout,
        boolean tagOutput,
        boolean verbose) {}
