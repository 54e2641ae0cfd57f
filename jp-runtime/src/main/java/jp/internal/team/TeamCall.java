package jp.internal.team;

import java.util.Locale;
import jp.internal.team.step.Elements;
import jp.sync.Team.Op;

/** The kinds of call that a member makes. A call's code also holds those of its arguments that all members must agree on. */
@SuppressWarnings("EnumOrdinal") // All nodes run the same build.
enum TeamCall {
    BARRIER("barrier"),
    REDUCE_NUMBER("allReduce"),
    REDUCE_ARRAY("allReduce"),
    FOLD("allReduce"),
    BROADCAST("broadcast"),
    SCATTER("scatter"),
    GATHER("gather"),
    ALL_GATHER("allGather"),
    ALL_TO_ALL("allToAll"),
    SEND_RECEIVE("sendReceive"),
    /** Made for a member whose thread has ended, so that those who wait for it find another call than theirs. */
    END("end");

    final String method;

    /** Names the call and its value where that is copied. */
    final String label;

    TeamCall(String method) {
        this.method = method;
        label = "Team.Member." + method + ":value";
    }

    /** @param argument the root, the array's length, or 0 */
    long code(int argument) {
        return ordinal() | (long) argument << 32;
    }

    long code(Elements elements, Op op, int length) {
        return code(length) | elements.ordinal() << 8 | op.ordinal() << 16;
    }

    /** What a member with this call has done, such as "called barrier()". */
    static String describe(long code) {
        TeamCall kind = values()[(byte) code];
        String type = Elements.values()[(byte) (code >> 8)].name().toLowerCase(Locale.ROOT);
        Op op = Op.values()[(byte) (code >> 16)];
        int argument = (int) (code >> 32);
        String arguments = switch (kind) {
            case REDUCE_NUMBER -> type + ", " + op;
            case REDUCE_ARRAY -> type + "[" + argument + "], " + op;
            case FOLD -> "value, fold";
            case BROADCAST, SCATTER, GATHER -> "root " + argument;
            default -> "";
        };
        return kind == END ? "ended" : "called " + kind.method + "(" + arguments + ")";
    }
}
