package jp.launcher.internal.hosts;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jp.launcher.internal.LaunchException;

/** Hosts in Open MPI's syntax. They are read here, since its own reader trips over CRLF and a byte-order mark. */
public final class HostList {
    /** A host, and how many nodes it gets. */
    public record Entry(String name, int nodes) {}

    private record Room(int slots, int most) {}

    /** More is surely a slip of the finger. */
    public static final int MOST_NODES_ON_A_HOST = 1024;

    private static final int ANY = 1_000_000;
    private static final Set<String> SLOTS = Set.of("slots", "count", "cpu");
    private static final Set<String> MOST =
            Set.of("max_slots", "slots_max", "max_count", "count_max", "max_cpu", "cpu_max");
    private static final Pattern COMMENT = Pattern.compile("#.*|//.*|/\\*(?s:.*?)\\*/");
    private static final Pattern NAME = Pattern.compile("(\\w[\\w.-]*@)?\\w[\\w.-]*");

    private final String source;
    private final Map<String, Room> rooms = new LinkedHashMap<>();

    private HostList(String source) {
        this.source = source;
    }

    public static HostList ofOption(String hosts) throws LaunchException {
        HostList list = new HostList("--host");
        for (String host : hosts.split(",", -1)) {
            list.add("--host", host.strip());
        }
        return list;
    }

    public static HostList ofFile(String file) throws LaunchException {
        String text;
        try {
            text = Files.readString(Path.of(file)).replaceAll("[\\uFEFF\\u00A0\\u001A]", " ");
        } catch (CharacterCodingException e) {
            throw LaunchException.usage("The host file " + file + " is not in UTF-8.");
        } catch (IOException e) {
            throw LaunchException.failure("Could not read the host file " + file + ": "
                    + (e instanceof NoSuchFileException ? "there is no such file." : e.getMessage()));
        }
        // A comment leaves its line ends, so that errors name the right line.
        text = COMMENT.matcher(text).replaceAll(comment -> comment.group().replaceAll("[^\r\n]", " "));
        HostList list = new HostList(file);
        int number = 0;
        for (String line : text.lines().map(String::strip).toList()) {
            number++;
            if (line.startsWith("^")) {
                list.rooms.remove(line.substring(1).strip());
            } else if (!line.isEmpty()) {
                list.add(file + ":" + number, line);
            }
        }
        if (list.rooms.isEmpty()) {
            throw LaunchException.usage("The host file " + file + " names no host.");
        }
        return list;
    }

    private void add(String place, String line) throws LaunchException {
        String[] words = line.replaceAll("\\s*=\\s*", "=").split("\\s+", -1);
        String[] host = words[0].split(":", -1);
        if (host.length > 2 || !NAME.matcher(host[0]).matches()) {
            throw LaunchException.usage(place + ": '" + words[0] + "' is no host name"
                    + (host.length > 2 ? "; a host with an IPv6 address needs one." : "."));
        }
        int slots = host.length == 2 ? slotsAfterColon(place, words[0], host[1]) : 0;
        int most = ANY;
        for (int i = 1; i < words.length; i++) {
            String[] setting = words[i].split("=", 2);
            String key = setting[0].replace('-', '_');
            if (setting.length == 2 && SLOTS.contains(key)) {
                slots = count(place, words[i], setting[1]);
            } else if (setting.length == 2 && MOST.contains(key)) {
                most = count(place, words[i], setting[1]);
            } else {
                throw LaunchException.usage(
                        place + ": only slots=N and max_slots=N can follow a host, not '" + words[i] + "'.");
            }
        }
        if (slots > most) {
            throw LaunchException.usage(place + ": slots is " + slots + ", but max_slots is " + most + ".");
        }
        Room before = rooms.getOrDefault(host[0], new Room(0, 0));
        int added = slots > 0 ? slots : most < ANY ? most : 1;
        rooms.put(host[0], new Room(Math.min(ANY, before.slots + added), Math.min(ANY, before.most + most)));
    }

    /** Elsewhere a port follows the colon. Taken for slots, it would put all nodes on the first host. */
    private static int slotsAfterColon(String place, String word, String text) throws LaunchException {
        if (text.matches("[0-9]+") && Double.parseDouble(text) > MOST_NODES_ON_A_HOST) {
            throw LaunchException.usage(place + ": in '" + word + "', the number after the colon counts slots, of which"
                    + " a host can have " + MOST_NODES_ON_A_HOST + ". If it is a port, leave it out; see --ports.");
        }
        return count(place, word, text);
    }

    private static int count(String place, String word, String text) throws LaunchException {
        if (!text.matches("0*[1-9][0-9]{0,3}")) {
            throw LaunchException.usage(place + ": '" + word + "' needs a number from 1 to 9999.");
        }
        return Integer.parseInt(text);
    }

    public int slots() {
        return rooms.values().stream().mapToInt(Room::slots).sum();
    }

    /** Fills the slots in order, as {@code mpirun} does, and deals further nodes out in turn. */
    public List<Entry> place(int nodeCount) throws LaunchException {
        long most = rooms.values().stream().mapToLong(Room::most).sum();
        if (nodeCount > most) {
            throw LaunchException.usage(
                    "-np is " + nodeCount + ", but the max_slots of " + source + " add up to " + most + ".");
        }
        List<Room> all = List.copyOf(rooms.values());
        int[] nodes = new int[all.size()];
        int left = nodeCount;
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = Math.min(left, all.get(i).slots);
            left -= nodes[i];
        }
        for (int i = 0; left > 0; i = (i + 1) % nodes.length) {
            if (nodes[i] < all.get(i).most) {
                nodes[i]++;
                left--;
            }
        }
        List<Entry> entries = new ArrayList<>();
        for (String name : rooms.keySet()) {
            int count = nodes[entries.size()];
            if (count > MOST_NODES_ON_A_HOST) {
                throw LaunchException.usage(source + " would put " + count + " nodes on " + name
                        + ", but a host can have " + MOST_NODES_ON_A_HOST + ". Lower its slots, or -np.");
            }
            entries.add(new Entry(name, count));
        }
        entries.removeIf(entry -> entry.nodes == 0);
        return entries;
    }
}
