package karmi.transport.spi.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import karmi.transport.internal.rank.AncestorProcess;
import karmi.transport.internal.rank.RankLauncher;
import org.jspecify.annotations.Nullable;

/**
 * This process's place among those that {@code mpirun}, {@code srun} or the like started.
 *
 * <p>The environment alone cannot tell, since launchers nest, and a batch job inherits the variables of the rank that
 * submitted it. So the launcher that counts is the one that is nearest among the process's ancestors.
 *
 * @param starter the command's name
 * @param job the same on all its ranks, and on no other's
 */
public record ProcessRank(int number, int count, boolean oneHost, String starter, String job, boolean mpiCanStart) {
    private static final String CLAIMS = "JAVAPARTY_CLAIMED_RANKS";

    /** These start a batch script or a shell, which is no rank whatever it has inherited. */
    private static final List<String> BATCH_DAEMONS =
            List.of("pbs_mom", "sbatchd", "res", "sge_shepherd", "flux-broker");

    /**
     * Gives null for a process that is on its own.
     *
     * @throws IllegalStateException if this is a rank that cannot find the others, or its variables make no sense
     */
    public static @Nullable ProcessRank of(Map<String, String> environment) {
        return byNearest(RankLauncher.mentionedIn(environment), environment);
    }

    /** As {@link #of}, but gives null for a rank that is {@linkplain #claim claimed}. */
    public static @Nullable ProcessRank unclaimed(Map<String, String> environment) {
        String claims = environment.getOrDefault(CLAIMS, "");
        List<RankLauncher> launchers = new ArrayList<>();
        for (RankLauncher launcher : RankLauncher.mentionedIn(environment)) {
            if (!claims.contains(launcher.identity(environment))) {
                launchers.add(launcher);
            }
        }
        return byNearest(launchers, environment);
    }

    /**
     * Notes in a child's environment that its rank has joined a job already. The launchers' variables stay, since MPI and
     * programs read them. A rank that a launcher starts from there is another, and is not claimed.
     */
    public static void claim(Map<String, String> environment) {
        StringBuilder claims = new StringBuilder();
        for (RankLauncher launcher : RankLauncher.mentionedIn(environment)) {
            claims.append(launcher.identity(environment));
        }
        if (!claims.isEmpty()) {
            environment.put(CLAIMS, claims.toString());
        }
    }

    private static @Nullable ProcessRank byNearest(List<RankLauncher> launchers, Map<String, String> environment) {
        if (launchers.isEmpty()) {
            return null;
        }
        for (AncestorProcess ancestor : AncestorProcess.all()) {
            // A daemon passes on a whole environment that it was sent, so only its name tells which part is its own.
            RankLauncher owner = RankLauncher.withDaemon(ancestor.name());
            if (owner != null) {
                return launchers.contains(owner) ? owner.read(environment) : null;
            }
            if (BATCH_DAEMONS.contains(ancestor.name())) {
                return null;
            }
            Map<String, String> before = ancestor.environment();
            List<RankLauncher> changed = new ArrayList<>();
            for (RankLauncher launcher : launchers) {
                if (!before.isEmpty() && launcher.hasChanged(before, environment)) {
                    changed.add(launcher);
                }
            }
            if (!changed.isEmpty()) {
                return byFirst(changed, environment);
            }
        }
        // As in a container that hides the host's processes.
        return byFirst(launchers, environment);
    }

    /** A wrong guess at one of several ranks ends in a time-out, but one at a lone rank would run the job many times over. */
    private static @Nullable ProcessRank byFirst(List<RankLauncher> launchers, Map<String, String> environment) {
        ProcessRank first = launchers.get(0).read(environment);
        if (first != null && first.count == 1) {
            for (RankLauncher launcher : launchers.subList(1, launchers.size())) {
                ProcessRank other = launcher.isSetByOthers() ? null : launcher.read(environment);
                if (other != null && other.count > 1) {
                    return other;
                }
            }
        }
        return first;
    }
}
