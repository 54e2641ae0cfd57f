package jp.internal.team;

import java.io.Serializable;

/**
 * Names a team on all nodes.
 *
 * @param home the node that has its {@link TeamHome}
 * @param number unique in the job
 */
public record TeamId(int home, long number, int size) implements Serializable {
    /** Starts the tags of its direct links. */
    String tag() {
        return Long.toHexString(number);
    }

    /** For the message about a wrong rank. */
    String ranks() {
        return size == 1 ? "the only rank is 0" : "the ranks are 0 to " + (size - 1);
    }
}
