package bench.serial;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The floor: code for each shape, which knows that nothing in it is shared, and so needs no table of identities. */
final class ByHand implements Contender {
    static final String NAME = "By hand";

    private final ByteBuffer bytes = ByteBuffer.allocate(1 << 20).order(ByteOrder.nativeOrder());
    private Class<?> written = Object.class;

    @Override
    public long write(Object graph) {
        bytes.clear();
        written = graph.getClass();
        if (graph instanceof Ints ints) {
            ints.writeTo(bytes);
        } else if (graph instanceof Node root) {
            writeTree(root);
        } else if (graph instanceof ListNode head) {
            for (ListNode link = head; link != null; link = link.next) {
                bytes.putInt(link.value);
            }
        } else if (graph instanceof Map<?, ?> map) {
            bytes.putInt(map.size());
            map.forEach((key, value) -> writeText((String) key).putInt((Integer) value));
        } else {
            bytes.putInt(((List<?>) graph).size());
            for (Object element : (List<?>) graph) {
                Trade trade = (Trade) element;
                bytes.putLong(trade.id());
                writeText(trade.symbol()).putInt(trade.quantity()).putDouble(trade.price());
            }
        }
        return bytes.flip().limit();
    }

    private void writeTree(@Nullable Node node) {
        bytes.put((byte) (node == null ? 0 : 1));
        if (node != null) {
            bytes.putInt(node.value);
            writeTree(node.left);
            writeTree(node.right);
        }
    }

    private ByteBuffer writeText(String text) {
        byte[] latin = text.getBytes(StandardCharsets.ISO_8859_1);
        return bytes.put((byte) latin.length).put(latin);
    }

    @Override
    public @Nullable Object read() {
        bytes.rewind();
        if (written == Ints.class) {
            return Ints.readFrom(bytes);
        } else if (written == Node.class) {
            return readTree();
        } else if (written == ListNode.class) {
            ListNode head = append(null, bytes.getInt());
            for (ListNode last = head; bytes.hasRemaining(); ) {
                last = append(last, bytes.getInt());
            }
            return head;
        }
        int size = bytes.getInt();
        if (written == HashMap.class) {
            Map<String, Integer> map = new HashMap<>(size * 4 / 3 + 1);
            while (bytes.hasRemaining()) {
                map.put(readText(), bytes.getInt());
            }
            return map;
        }
        List<Trade> trades = new ArrayList<>(size);
        while (bytes.hasRemaining()) {
            trades.add(new Trade(bytes.getLong(), readText(), bytes.getInt(), bytes.getDouble()));
        }
        return trades;
    }

    private @Nullable Node readTree() {
        if (bytes.get() == 0) {
            return null;
        }
        Node node = new Node();
        node.value = bytes.getInt();
        node.left = readTree();
        node.right = readTree();
        return node;
    }

    private String readText() {
        int length = bytes.get();
        int start = bytes.position();
        return new String(bytes.position(start + length).array(), start, length, StandardCharsets.ISO_8859_1);
    }

    private static ListNode append(@Nullable ListNode last, int value) {
        ListNode link = new ListNode();
        link.value = value;
        link.previous = last;
        if (last != null) {
            last.next = link;
        }
        return link;
    }

    /** Records, strings and boxes are immutable, so the copy shares them. */
    @Override
    public Object copy(Object graph) {
        if (graph instanceof Ints ints) {
            return ints.copy();
        } else if (graph instanceof Node root) {
            return Objects.requireNonNull(copyTree(root));
        } else if (graph instanceof ListNode original) {
            ListNode head = append(null, original.value);
            ListNode last = head;
            for (ListNode link = original.next; link != null; link = link.next) {
                last = append(last, link.value);
            }
            return head;
        }
        return graph instanceof Map<?, ?> map ? new HashMap<>(map) : new ArrayList<>((List<?>) graph);
    }

    private static @Nullable Node copyTree(@Nullable Node original) {
        if (original == null) {
            return null;
        }
        Node node = new Node();
        node.value = original.value;
        node.left = copyTree(original.left);
        node.right = copyTree(original.right);
        return node;
    }
}
