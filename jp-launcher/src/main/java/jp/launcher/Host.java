package jp.launcher;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import jp.internal.job.Subnet;
import karmi.transport.internal.Proc;
import org.jspecify.annotations.Nullable;

/**
 * What a rank sees of its host.
 *
 * @param id the same for exactly those ranks that share a kernel and its loopback interface
 * @param cores the processors that the rank is bound to, as Linux lists them
 * @param confined whether that is one core of several
 * @param fabric whether the host has InfiniBand or the like
 * @param noMpi why the rank cannot use MPI, or an empty text
 */
record Host(
        String name, String id, String cores, boolean confined, boolean fabric, String noMpi, List<Subnet> subnets) {
    private static final int FIXED = 6;

    static Host local(@Nullable String interfaces, boolean mpiCanStart) throws LaunchException {
        String name = Proc.hostName();
        String boot = Proc.firstLine("/proc/sys/kernel/random/boot_id", "");
        String cores = Proc.firstLine("/proc/self/status", "Cpus_allowed_list:");
        String first = cores.split("[-,]", -1)[0];
        String oneCore = Proc.firstLine("/sys/devices/system/cpu/cpu" + first + "/topology/thread_siblings_list", "");
        boolean confined = (cores.equals(first) || cores.equals(oneCore))
                && !cores.equals(Proc.firstLine("/sys/devices/system/cpu/online", ""));
        String[] adapters = new File("/sys/class/infiniband").list();
        return new Host(
                name,
                boot.isEmpty() ? name : boot + Proc.targetOf("/proc/self/ns/net"),
                cores,
                confined,
                adapters != null && adapters.length > 0,
                mpiCanStart
                        ? MpiBindings.whyMissing()
                        : "Open MPI cannot start in these ranks; use its mpirun, or srun --mpi=pmix",
                Interfaces.choose(interfaces));
    }

    static Host of(List<String> texts) {
        return new Host(
                texts.get(0),
                texts.get(1),
                texts.get(2),
                Boolean.parseBoolean(texts.get(3)),
                Boolean.parseBoolean(texts.get(4)),
                texts.get(5),
                texts.subList(FIXED, texts.size()).stream().map(Subnet::parse).toList());
    }

    List<String> texts() {
        List<String> texts =
                new ArrayList<>(List.of(name, id, cores, Boolean.toString(confined), Boolean.toString(fabric), noMpi));
        subnets.forEach(subnet -> texts.add(subnet.text()));
        return texts;
    }
}
