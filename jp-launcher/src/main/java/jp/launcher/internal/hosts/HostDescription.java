package jp.launcher.internal.hosts;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import jp.launcher.internal.LaunchException;
import jp.spi.control.Subnet;
import karmi.transport.spi.host.ProcFiles;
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
public record HostDescription(
        String name, String id, String cores, boolean confined, boolean fabric, String noMpi, List<Subnet> subnets) {
    private static final int FIXED = 6;

    public static HostDescription local(@Nullable String interfaces, boolean mpiCanStart) throws LaunchException {
        String name = ProcFiles.hostName();
        String boot = ProcFiles.firstLine("/proc/sys/kernel/random/boot_id", "");
        String cores = ProcFiles.firstLine("/proc/self/status", "Cpus_allowed_list:");
        String first = cores.split("[-,]", -1)[0];
        String oneCore =
                ProcFiles.firstLine("/sys/devices/system/cpu/cpu" + first + "/topology/thread_siblings_list", "");
        boolean confined = (cores.equals(first) || cores.equals(oneCore))
                && !cores.equals(ProcFiles.firstLine("/sys/devices/system/cpu/online", ""));
        String[] adapters = new File("/sys/class/infiniband").list();
        return new HostDescription(
                name,
                boot.isEmpty() ? name : boot + ProcFiles.targetOf("/proc/self/ns/net"),
                cores,
                confined,
                adapters != null && adapters.length > 0,
                mpiCanStart
                        ? MpiBindings.whyMissing()
                        : "Open MPI cannot start in these ranks; use its mpirun, or srun --mpi=pmix",
                NetworkInterfaces.choose(interfaces));
    }

    public static HostDescription of(List<String> texts) {
        return new HostDescription(
                texts.get(0),
                texts.get(1),
                texts.get(2),
                Boolean.parseBoolean(texts.get(3)),
                Boolean.parseBoolean(texts.get(4)),
                texts.get(5),
                texts.subList(FIXED, texts.size()).stream().map(Subnet::parse).toList());
    }

    public List<String> texts() {
        List<String> texts =
                new ArrayList<>(List.of(name, id, cores, Boolean.toString(confined), Boolean.toString(fabric), noMpi));
        subnets.forEach(subnet -> texts.add(subnet.text()));
        return texts;
    }
}
