import java.util.ArrayList;
import java.util.List;
import net.jpountz.lz4.LZ4Factory;
import org.objectweb.asm.Opcodes;

/** It brings an ASM and an LZ4 that are too old for the runtime. */
public class OwnLibraries {
    record Parcel(int number, byte[] content) {}

    static remote class Depot {
        int weigh(List<Parcel> parcels) {
            return parcels.stream().mapToInt(parcel -> parcel.content.length).sum();
        }

        String libraries() {
            List<String> names = new ArrayList<>(List.of(jarOf(Opcodes.class), jarOf(LZ4Factory.class)));
            for (String name : List.of("org.objectweb.asm.tree.ClassNode", "picocli.CommandLine", "org.jspecify.annotations.Nullable")) {
                try {
                    names.add(jarOf(Class.forName(name)));
                } catch (ClassNotFoundException expected) {
                    names.add("none");
                }
            }
            return String.join(" ", names);
        }
    }

    static String jarOf(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation().getPath().replaceFirst(".*/", "");
    }

    public static void main(String[] args) {
        /** @at 1 */
        Depot depot = new Depot();
        List<Parcel> parcels = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            parcels.add(new Parcel(i, new byte[100]));
        }
        System.out.println(depot.weigh(parcels));
        System.out.println(depot.libraries());
    }
}
