package jp.internal.team;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import jp.internal.shared.ArrayChecks;
import jp.internal.shared.SharedArray;
import jp.internal.team.NodeTeam.Group;
import jp.internal.team.step.ArrayReduction;
import jp.internal.team.step.Butterfly;
import jp.internal.team.step.Elements;
import jp.internal.team.step.Exchange;
import jp.internal.team.step.Parcel;
import jp.sync.Team.Op;
import org.jspecify.annotations.Nullable;

/** A member's reductions of numbers. A short array travels whole, and a long one through an {@link ArrayReduction}. */
final class NumberReductions {
    private final TeamMember member;

    NumberReductions(TeamMember member) {
        this.member = member;
    }

    void reduceArray(Elements elements, Object data, Op op) {
        int length = Array.getLength(Objects.requireNonNull(data, "The array for allReduce is null"));
        boolean isShort = (long) length * elements.bytes <= Butterfly.SHORT_ARRAY_BYTES;
        // The checks of a shared array would not outlast the first message.
        SharedArray shared = member.team.job.memory().sharesArrays() ? ArrayChecks.find(data) : null;
        Object own = data;
        if (isShort || shared != null) {
            own = elements.newArray(length);
            if (shared != null) {
                ArrayChecks.read(shared, 0, length);
            }
            System.arraycopy(data, 0, own, 0, length);
        }
        Object result = isShort
                ? reduceShort(TeamCall.REDUCE_ARRAY, elements, own, length, op)
                : reduceLong(elements, own, length, op);
        if (shared != null) {
            Object token = ArrayChecks.beforeWrite(shared, 0, length);
            System.arraycopy(result, 0, data, 0, length);
            ArrayChecks.afterWrite(token, data, 0, length);
        } else if (result != data) {
            System.arraycopy(result, 0, data, 0, length);
        }
    }

    Object reduceShort(TeamCall kind, Elements elements, Object own, int length, Op op) {
        BinaryOperator<@Nullable Object> fold = (left, right) -> {
            elements.combine(op, Objects.requireNonNull(left), 0, Objects.requireNonNull(right), 0, length);
            return left;
        };
        Exchange exchange = new Exchange(kind.code(elements, op, length), fold, elements, length);
        return Objects.requireNonNull(member.meet(exchange, List.of(Parcel.leaf(member.rank, own)))
                .get(0)
                .value());
    }

    private Object reduceLong(Elements elements, Object own, int length, Op op) {
        Exchange agreement = new Exchange(TeamCall.REDUCE_ARRAY.code(elements, op, length), null, null, 0);
        Group group = member.offer(agreement, List.of(Parcel.leaf(member.rank, own)));
        if (group.gate.arrive(member)) {
            member.collect(group, agreement);
            List<Parcel> arrays = agreement.parcels;
            IdentityHashMap<Object, Integer> owners = new IdentityHashMap<>();
            for (Parcel array : arrays) {
                Integer other = owners.put(array.value(), array.from());
                if (other != null) {
                    throw member.breaking(
                            "members " + other + " and " + array.from() + " passed the same array to allReduce");
                }
            }
            agreement.parcels = new ArrayList<>();
            member.exchange(group, agreement);
            group.outcome = new ArrayReduction(group.butterfly, group.gate, elements, op, length, arrays);
            group.gate.open();
        }
        ArrayReduction reduction = (ArrayReduction) Objects.requireNonNull(group.outcome);
        int place = Arrays.asList(group.members).indexOf(member);
        reduction.run(place, member);
        if (place == 0) {
            // It holds the program's arrays. All have read it, and none can replace it before this member has come
            // again.
            group.outcome = null;
        }
        if (group.butterfly.hasNodeWithSeveralMembers()) {
            // A member that has given up meanwhile may have changed an array that another was reading. Then nobody
            // passes here.
            member.meet(new Exchange(agreement.call, null, null, 0), List.of());
        } else {
            member.withdraw();
        }
        return own;
    }
}
