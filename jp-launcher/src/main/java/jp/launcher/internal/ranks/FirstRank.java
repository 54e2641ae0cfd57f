package jp.launcher.internal.ranks;

import java.util.List;
import jp.launcher.internal.DaemonThreads;
import jp.launcher.internal.LaunchException;
import jp.launcher.internal.options.JobPlan;
import jp.launcher.internal.supervision.Supervisor;
import jp.spi.control.JobTicket;
import jp.spi.control.ListenAddresses;
import karmi.transport.spi.host.ProcessRank;

/** Rank 0 of the user's own {@code mpirun} or {@code srun}. It supervises the job, and is also its own node's rank agent. */
public final class FirstRank implements RankStarter {
    private final JobPlan plan;
    private final ProcessRank rank;
    private final RendezvousFile rendezvous;
    private boolean gathered;

    public FirstRank(JobPlan plan, ProcessRank rank) {
        this.plan = plan;
        this.rank = rank;
        rendezvous = new RendezvousFile(rank, plan);
    }

    @Override
    public ListenAddresses gate() throws LaunchException {
        return rank.oneHost() ? ListenAddresses.LOOPBACK : plan.network().gate();
    }

    @Override
    public void summon(JobTicket ticket, List<String> gate, Supervisor supervisor) throws LaunchException {
        if (rank.count() > 1) {
            rendezvous.publish(new RendezvousFile.Invitation(ticket, gate));
        }
        DaemonThreads.start("rank-agent", () -> {
            try {
                new RankAgent(rank, plan.network().interfaces(), plan.startTimeout()).join(ticket, gate);
            } catch (LaunchException e) {
                supervisor.fail(String.valueOf(e.getMessage()));
            }
        });
    }

    @Override
    public synchronized void gathered() {
        // Only once: the file may soon be that of the next job which these ranks run.
        if (!gathered) {
            gathered = true;
            rendezvous.withdraw();
        }
    }

    @Override
    public String describeAbsent(List<Integer> ranks) {
        return RankNodes.inWords(ranks) + ". Each must run javaparty, and see " + rendezvous.places()
                + " or the directory of --rendezvous";
    }

    @Override
    public String unbinding() {
        return switch (rank.starter()) {
            case "mpirun", "prterun" -> "Give " + rank.starter() + " --bind-to none";
            case "srun" -> "Give srun --cpus-per-task";
            case "flux run" -> "Give flux run --cores-per-task";
            default -> "Have " + rank.starter() + " bind each rank to more cores";
        };
    }

    @Override
    public void end(boolean orderly) {
        gathered();
    }
}
