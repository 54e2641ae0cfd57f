package karmi.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Hooks run in the JDK's order for as deep as the stack goes, and then fail the one call. */
@SuppressWarnings("UnusedMethod") // Hooks are reached by reflection.
class DeepHooksTest {
    static final class Node implements Serializable {
        transient Node parent;
        transient Node child;
        transient int depth;
        transient Object scratch;

        private void writeObject(ObjectOutputStream out) throws IOException {
            List<String> lent = new ArrayList<>(List.of("x"));
            out.writeObject(lent);
            lent.clear();
            out.writeObject(parent);
            out.writeObject(child);
        }

        private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
            scratch = in.readObject();
            parent = (Node) in.readObject();
            depth = parent == null ? 0 : parent.depth + 1;
            child = (Node) in.readObject();
        }
    }

    private static Node chain(int length) {
        Node head = new Node();
        for (int i = 1; i < length; i++) {
            head.parent = new Node();
            head.parent.child = head;
            head = head.parent;
        }
        return head;
    }

    @ParameterizedTest
    @EnumSource
    void hooksKeepTheirOrder(Route route) {
        Node last = route.pass(chain(220));
        while (last.child != null) {
            last = last.child;
        }
        assertThat(last.depth).isEqualTo(219);
        assertThat(last.scratch).isEqualTo(List.of("x"));
    }

    @ParameterizedTest
    @EnumSource
    void chainBeyondTheStackSaysSo(Route route) {
        CopyException failure = route.failure(chain(100_000));
        assertThat(failure.kind()).isEqualTo(CopyException.Kind.HOOK_FAILED);
        assertThat(failure).hasMessageContainingAll("hooks of " + Node.class.getName(), "overflowed the stack", "-Xss");
        assertThat(route.pass(chain(2)).child.depth).isEqualTo(1);
    }

    @Test
    void connectionOutlastsAnOverflowAtEitherEnd() throws Exception {
        Link link = new Link();
        Node chain = chain(20_000);
        assertThatThrownBy(() -> link.send(chain)).hasMessageContaining("overflowed the stack");
        if (!link.chunks.isEmpty()) {
            assertThatThrownBy(() -> link.receive(1)).isInstanceOf(CopyException.class);
        }
        FutureTask<Long> send = new FutureTask<>(() -> link.send(chain));
        new Thread(null, send, "large stack", 256L << 20).start();
        send.get();
        assertThatThrownBy(() -> link.receive(1))
                .isInstanceOf(CopyException.class)
                .hasMessageContaining("overflowed the stack");
        assertThat(link.pass(chain(2)).child.depth).isEqualTo(1);
    }
}
