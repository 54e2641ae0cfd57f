package jp.launcher;

import java.util.List;
import jp.internal.job.Listening;
import jp.internal.job.Ticket;
import karmi.transport.internal.rank.Rank;

/** Rank 0 of the user's own {@code mpirun} or {@code srun}. It supervises the job, and is also its own node's deputy. */
final class FirstRank implements Starter {
    private final JobPlan plan;
    private final Rank rank;
    private final Rendezvous rendezvous;
    private boolean gathered;

    FirstRank(JobPlan plan, Rank rank) {
        this.plan = plan;
        this.rank = rank;
        rendezvous = new Rendezvous(rank, plan);
    }

    @Override
    public Listening gate() throws LaunchException {
        return rank.oneHost() ? Listening.LOOPBACK : plan.network().gate();
    }

    @Override
    public void summon(Ticket ticket, List<String> gate, Supervisor supervisor) throws LaunchException {
        if (rank.count() > 1) {
            rendezvous.publish(new Rendezvous.Invitation(ticket, gate));
        }
        DaemonThreads.start("deputy", () -> {
            try {
                new Deputy(rank, plan.network().interfaces(), plan.startTimeout()).join(ticket, gate);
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
