package jp.launcher;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.LauncherMessages;
import jp.launcher.internal.options.JobPlan;
import jp.launcher.internal.options.LauncherOptions;
import jp.launcher.internal.process.NodeCommand;
import jp.launcher.internal.process.SourceProgram;
import jp.launcher.internal.program.JobProgram;
import jp.launcher.internal.ranks.FirstRank;
import jp.launcher.internal.ranks.Mpirun;
import jp.launcher.internal.ranks.RankAgent;
import jp.launcher.internal.ranks.RankNodes;
import jp.launcher.internal.ranks.RendezvousFile;
import jp.launcher.internal.streams.RestartedInput;
import jp.launcher.internal.supervision.LocalNodes;
import jp.launcher.internal.supervision.NodeProcesses;
import jp.launcher.internal.supervision.Supervisor;
import jp.spi.checkpoint.CheckpointDescription;
import jp.spi.control.JobTicket;
import karmi.transport.spi.host.ProcessRank;
import org.jspecify.annotations.Nullable;

/** The entry point of {@code bin/javaparty}. It finds out which part this process has in its job. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        int status;
        ProcessRank rank = null;
        try {
            rank = rankIn(System.getenv());
            status = run(new LauncherOptions(args), rank);
        } catch (LaunchException e) {
            // Rank 0 has the same words, and speaks for all.
            boolean silent = e.isUsage() && rank != null && rank.number() > 0;
            if (!silent) {
                LauncherMessages.report(String.valueOf(e.getMessage()));
            }
            status = silent ? 0 : e.status();
        }
        System.exit(status);
    }

    static @Nullable ProcessRank rankIn(Map<String, String> environment) throws LaunchException {
        try {
            return ProcessRank.unclaimed(environment);
        } catch (IllegalStateException e) {
            throw LaunchException.failure(String.valueOf(e.getMessage()));
        }
    }

    private static int run(LauncherOptions options, @Nullable ProcessRank rank)
            throws LaunchException, InterruptedException {
        List<String> gate = options.gateToJoin();
        String checkpoints = options.checkpointsToDescribe();
        if (options.wantsHelp()) {
            System.out.print(options.help());
        } else if (options.wantsVersion()) {
            System.out.println("javaparty " + Main.class.getPackage().getImplementationVersion());
        } else if (options.wantsClassPath()) {
            System.out.println(NodeCommand.libraries());
        } else if (options.wantsRank()) {
            System.out.println(rank == null ? "none" : rank.number() + " of " + rank.count());
        } else if (checkpoints != null) {
            return describe(checkpoints);
        } else if (gate != null) {
            return answerMpirun(options, gate, rank);
        } else {
            // A step of one task is often just a script, which may start a job of its own.
            ProcessRank own = rank != null && rank.count() == 1 && options.placesNodes() ? null : rank;
            return takePart(options.plan(own), own);
        }
        return 0;
    }

    private static int describe(String checkpoints) throws LaunchException {
        try {
            return CheckpointDescription.describe(Path.of(checkpoints), System.out) ? 0 : 1;
        } catch (IOException | InvalidPathException e) {
            throw LaunchException.failure(e.getMessage() + ".");
        }
    }

    private static int answerMpirun(LauncherOptions options, List<String> gate, @Nullable ProcessRank rank)
            throws LaunchException, InterruptedException {
        String ticket = System.getenv(JobTicket.VARIABLE);
        if (rank == null || ticket == null) {
            throw LaunchException.usage(
                    LauncherOptions.JOIN + " is for the ranks that javaparty starts through Open MPI's mpirun.");
        }
        JobTicket parsed = JobTicket.parse(ticket);
        DaemonThreads.start("prepare", () -> {
            try {
                parsed.prepareToEnter(gate);
            } catch (IOException e) {
                // The rank agent meets the same failure, and reports it.
            }
        });
        return new RankAgent(rank, options.network().interfaces(), options.startTimeout()).answer(parsed, gate);
    }

    private static int takePart(JobPlan plan, @Nullable ProcessRank rank) throws LaunchException, InterruptedException {
        if (rank == null || rank.number() == 0) {
            return supervise(plan, rank);
        }
        // Ranks compile side by side, and hear of a failure once they have gathered.
        SourceProgram.compile(plan.program(), false);
        while (true) {
            RankAgent agent = new RankAgent(rank, plan.network().interfaces(), plan.startTimeout());
            int status = agent.join(new RendezvousFile(rank, plan));
            if (!agent.isNeededAgain()) {
                return status;
            }
        }
    }

    private static int supervise(JobPlan first, @Nullable ProcessRank rank)
            throws LaunchException, InterruptedException {
        RestartedInput input = first.restarts() > 0 ? new RestartedInput() : null;
        JobPlan plan = first;
        while (true) {
            Supervisor supervisor = new Supervisor(plan, nodesOf(plan, rank));
            int status = supervisor.run();
            if (input == null || !supervisor.wantsRestart()) {
                return status;
            }
            plan = plan.restarted(input.rewind());
            LauncherMessages.report("The job starts again: restart " + (first.restarts() - plan.restarts()) + " of "
                    + first.restarts() + ".");
        }
    }

    private static NodeProcesses nodesOf(JobPlan plan, @Nullable ProcessRank rank)
            throws LaunchException, InterruptedException {
        SourceProgram source = SourceProgram.compile(plan.program(), true);
        if (rank != null) {
            return new RankNodes(plan, source, new FirstRank(plan, rank));
        }
        JobProgram program = source.result();
        return plan.hosts().isEmpty() ? new LocalNodes(plan, program) : new RankNodes(plan, source, new Mpirun(plan));
    }
}
