import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Stream;
import jp.lang.*;

/** Damages each file of a checkpoint in many ways, and restores after each. */
public class Damage {
    static remote class Store {
        final long[] numbers = new long[300];
        final Map<String, Integer> names = new HashMap<>(Map.of("one", 1));
    }

    record State(int step, Store near, Store far) {}

    static final ByteArrayOutputStream SAID = new ByteArrayOutputStream();

    static List<byte[]> damagedForms(byte[] whole) {
        List<byte[]> forms = new ArrayList<>();
        Random random = new Random(whole.length);
        for (int place : new int[] {0, 1, whole.length - 1, random.nextInt(whole.length), random.nextInt(whole.length)}) {
            forms.add(Arrays.copyOf(whole, place));
            byte[] flipped = whole.clone();
            flipped[place] ^= 1 << random.nextInt(8);
            forms.add(flipped);
        }
        byte[] hugeLengths = whole.clone();
        Arrays.fill(hugeLengths, (byte) 0xFF);
        forms.addAll(Arrays.asList(hugeLengths, Arrays.copyOf(whole, whole.length + 1), null));
        return forms;
    }

    /** Gives each outcome once. */
    static Set<String> restoreAfterDamage(Path folder, String checkpoint) throws IOException {
        Set<String> outcomes = new TreeSet<>();
        for (String name : List.of("manifest", "part-0", "part-1")) {
            Path file = folder.resolve(checkpoint).resolve(name);
            byte[] whole = Files.readAllBytes(file);
            for (byte[] form : damagedForms(whole)) {
                if (form == null) Files.delete(file);
                else Files.write(file, form);
                String words;
                SAID.reset();
                try {
                    words = "step " + Checkpoint.restore(folder, State.class).orElseThrow().step() + " " + SAID;
                } catch (IOException e) {
                    words = "refused " + e.getMessage();
                }
                boolean named = words.matches("(?s).*" + checkpoint + " is damaged: (the )?" + name + ".*");
                outcomes.add(words.substring(0, 7).trim() + (named ? ", naming the file" : " " + words));
            }
            Files.write(file, whole);
        }
        return outcomes;
    }

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args[0]);
        Store near = /** @at 0 */ new Store();
        Store far = /** @at 1 */ new Store();
        for (int step = 1; step <= 3; step++) Checkpoint.save(folder, new State(step, near, far));
        System.setErr(new PrintStream(SAID, true));
        System.out.println(restoreAfterDamage(folder, "checkpoint-000003"));
        Files.writeString(folder.resolve("checkpoint-000003/part-1"), "damaged");
        System.out.println(restoreAfterDamage(folder, "checkpoint-000002"));
        Checkpoint.save(folder, new State(4, near, far));
        try (Stream<Path> left = Files.list(folder)) {
            System.out.println(left.map(Path::getFileName).sorted().toList());
        }
    }
}
