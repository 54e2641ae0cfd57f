package jp.internal.team;

import java.io.Serializable;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongArray;
import jp.internal.objects.RuntimeOperation;
import jp.internal.team.step.LinkWait;
import jp.internal.team.step.StepChannel;
import org.jspecify.annotations.Nullable;

/**
 * One member's {@code sendReceive}. Values reach a member of the same node through a queue, and any other through a link that the
 * sender opens, so that no send waits for the receiver unless much is unread.
 *
 * <p>Only two members take part, so nothing shows at once that their calls do not fit. A member that has waited for some time asks
 * whom the other is waiting for, and so on, until it finds one that can still go on.
 */
final class PairMessages {
    /** How far a sender can be ahead of a receiver on the same node. */
    private static final int MOST_QUEUED = 16;

    private static final long FIRST_CHECK_MILLIS = 100;
    private static final long LONGEST_CHECK_MILLIS = 3200;

    /** A member waits until another has begun its {@code count}th send to it, or receive from it. */
    record Wait(int other, boolean sending, long count) implements Serializable {}

    /**
     * What one member is doing, and how many sends and receives it has begun with another.
     *
     * @param entered the number of its last collective operation, and {@code call} its code
     */
    private record Progress(@Nullable Wait waiting, long entered, long call, long sends, long receives)
            implements Serializable {}

    private static final RuntimeOperation PROGRESS = RuntimeOperation.ofStatic(PairMessages.class, "progress", args -> {
        NodeTeam team = NodeTeam.find(args);
        TeamMember member = team == null ? null : team.member((Integer) args.get(1));
        return member == null ? null : member.pairs().progressWith((Integer) args.get(2));
    });

    private final TeamMember member;
    private final NodeTeam team;
    private final LinkWait wait = new LinkWait();

    // By the other member's rank.
    private final AtomicLongArray sends;
    private final AtomicLongArray receives;
    private final Map<Integer, StepChannel> outgoing = new ConcurrentHashMap<>();
    private final Map<Integer, StepChannel> incoming = new ConcurrentHashMap<>();
    private final Map<Integer, Queue<Optional<Object>>> queues = new ConcurrentHashMap<>();

    private int balance;
    private volatile @Nullable Wait waiting;

    // The wait that was last checked, when it is checked next, and after how long.
    private @Nullable Wait checked;
    private long checkAt;
    private long checkMillis;

    PairMessages(TeamMember member) {
        this.member = member;
        team = member.team;
        sends = new AtomicLongArray(team.id.size());
        receives = new AtomicLongArray(team.id.size());
    }

    @Nullable
    Object sendReceive(int to, @Nullable Object value, int from) {
        int self = team.job.node();
        int toNode = to < 0 ? self : team.nodeOf(to);
        int fromNode = from < 0 ? self : team.nodeOf(from);
        Wait receiving = from < 0 ? null : new Wait(from, false, receives.incrementAndGet(from));
        StepChannel source = fromNode == self ? null : channel(incoming, fromNode, from, member.rank);
        if (from >= 0 && source == null) {
            // It may be waiting for room in the queue.
            local(from).wake();
        }
        try {
            if (to >= 0) {
                balance++;
                send(new Wait(to, true, sends.incrementAndGet(to)), toNode, value, source);
            }
            Object received = null;
            if (receiving != null) {
                balance--;
                waiting = receiving;
                received = source == null ? takeFromQueue(from) : receive(source);
            }
            if (to >= 0 && toNode == self) {
                awaitRoom(to);
            }
            return received;
        } finally {
            waiting = null;
        }
    }

    private void send(Wait sending, int node, @Nullable Object value, @Nullable StepChannel source) {
        if (node != team.job.node()) {
            StepChannel channel = channel(outgoing, node, member.rank, sending.other);
            @Nullable Object[] message = {team.job.memory().release(node), value};
            channel.openFrame(member, 0);
            waiting = sending;
            channel.sendObjects(member, message, source);
            return;
        }
        PairMessages receiver = local(sending.other);
        Optional<Object> copy = Optional.ofNullable(member.copy(value));
        receiver.queueFrom(member.rank).add(copy);
        receiver.wake();
    }

    private void awaitRoom(int to) {
        PairMessages receiver = local(to);
        Wait room = new Wait(to, true, sends.get(to) - MOST_QUEUED);
        waiting = room;
        for (int polls = 0; receiver.receives.get(member.rank) < room.count; polls++) {
            wait.pause(member, polls, null, null);
        }
    }

    private @Nullable Object receive(StepChannel source) {
        @Nullable Object[] message = source.receiveObjects(member, source.receiveFrame(member), 2);
        team.job.memory().acquire(source.node(), message[0]);
        return message[1];
    }

    private @Nullable Object takeFromQueue(int from) {
        Queue<Optional<Object>> queue = queueFrom(from);
        for (int polls = 0; queue.isEmpty(); polls++) {
            wait.pause(member, polls, null, null);
        }
        return queue.remove().orElse(null);
    }

    private Queue<Optional<Object>> queueFrom(int rank) {
        return queues.computeIfAbsent(rank, unused -> new ConcurrentLinkedQueue<>());
    }

    private PairMessages local(int rank) {
        return Objects.requireNonNull(team.member(rank)).pairs();
    }

    private StepChannel channel(Map<Integer, StepChannel> channels, int node, int from, int to) {
        boolean sending = from == member.rank;
        StepChannel channel = channels.get(sending ? to : from);
        if (channel == null) {
            channel = new StepChannel(team.job, node, team.id.tag() + "/" + from + ">" + to, sending, wait);
            channels.put(sending ? to : from, channel);
        }
        return channel;
    }

    /** Its sends less its receives. At a collective operation, those of all members must add up to 0. */
    int balance() {
        return balance;
    }

    /** Says which of this member's values was never received, if any. All members must be in a collective operation. */
    @Nullable
    String findUnreceived() {
        for (int to = 0; to < sends.length(); to++) {
            Progress progress = sends.get(to) == 0 ? null : ask(to, member.rank);
            if (progress != null && progress.receives < sends.get(to)) {
                return "member " + member.rank + " has sent a value to member " + to + ", which has "
                        + TeamCall.describe(progress.call) + " without receiving it";
            }
        }
        return null;
    }

    /** Throws if the current wait can never end, and otherwise gives the milliseconds until it is to be checked again. */
    long checkForDeadlock() {
        Wait own = waiting;
        long now = System.nanoTime();
        boolean same = Objects.equals(own, checked);
        if (!same || now - checkAt >= 0) {
            if (same && own != null) {
                follow(own);
            }
            checkMillis = !same ? FIRST_CHECK_MILLIS : Math.min(2 * checkMillis, LONGEST_CHECK_MILLIS);
            checked = own;
            checkAt = now + TimeUnit.MILLISECONDS.toNanos(checkMillis);
        }
        return TimeUnit.NANOSECONDS.toMillis(checkAt - now) + 1;
    }

    /**
     * Each member on the way was seen waiting for the next, which later had still not done its part. If the last waits for this
     * member, none of them can have gone on since.
     */
    private void follow(Wait own) {
        StringBuilder chain = new StringBuilder("member " + member.rank);
        Set<Integer> seen = new HashSet<>();
        int waiter = member.rank;
        for (Wait link = own; link != null && seen.add(waiter); ) {
            Progress other = ask(link.other, waiter);
            if (other == null || (link.sending ? other.receives : other.sends) >= link.count) {
                return;
            }
            chain.append(link.sending ? " waits to send to member " : " waits for a value from member ")
                    .append(link.other);
            if (link.other == member.rank) {
                throw member.breaking(chain.toString());
            }
            chain.append(", which");
            if (other.entered > member.entered()) {
                throw member.breaking(chain + " has " + TeamCall.describe(other.call));
            }
            waiter = link.other;
            link = other.waiting;
        }
    }

    private @Nullable Progress ask(int rank, int about) {
        return (Progress) Notices.deliver(team.job, PROGRESS, team.nodeOf(rank), team.id.number(), rank, about);
    }

    /** The counts are read last. They do not change while the member waits, and if it has gone on, its wait was not in vain. */
    private Progress progressWith(int other) {
        return new Progress(waiting, member.entered(), member.call(), sends.get(other), receives.get(other));
    }

    @Nullable
    Wait waiting() {
        return waiting;
    }

    void wake() {
        wait.wake();
    }

    void close() {
        wait.close();
        outgoing.values().forEach(StepChannel::close);
        incoming.values().forEach(StepChannel::close);
    }
}
