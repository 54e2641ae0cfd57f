package jp.internal.shared.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One node's end of an ordered stream of messages to and from another node, carried by {@link MessageBatch}es. */
final class Channel {
    /** @param serial its place among the messages that this node has sent on all channels */
    record Queued(long serial, Message message) {}

    private static final int FEW_MESSAGES = 32;

    /** Not a deque, which loses its elements if it has no memory to grow. */
    final List<Queued> unacknowledged = new ArrayList<>();

    /** The serial of the last message that {@link Message.Kind#isNotice}. */
    long lastNotice = -1;

    /** Whether a batch has come that no reply acknowledged. */
    boolean owesAcknowledgement;

    /** How many of the peer's diffs this node has redirected, and how many of those are known to have reached their homes. */
    long redirectedDiffs;

    long completedDiffs;

    private long acknowledged;
    private long transmitted;
    private long received;
    private long announced;

    /** The serial of the oldest message that the peer may not have applied. */
    long oldest() {
        return unacknowledged.isEmpty() ? Long.MAX_VALUE : unacknowledged.get(0).serial;
    }

    boolean hasOpenNotice() {
        return lastNotice >= oldest();
    }

    boolean hasGap() {
        return announced > received;
    }

    /** The peer may not have read a barrier's message yet. Sending a few messages again is cheaper than being asked for them. */
    void repeatIfFew() {
        if (transmitted - acknowledged <= FEW_MESSAGES) {
            transmitted = acknowledged;
        }
    }

    MessageBatch take() {
        List<Message> messages = new ArrayList<>();
        for (int next = (int) (transmitted - acknowledged); next < unacknowledged.size(); next++) {
            messages.add(unacknowledged.get(next).message);
        }
        MessageBatch batch = new MessageBatch(received, hasGap(), transmitted, messages);
        transmitted += messages.size();
        owesAcknowledgement = false;
        return batch;
    }

    /** Hands on the messages that are next in order. One whose handler throws comes again. */
    void accept(MessageBatch batch, Consumer<Message> handler) {
        if (batch.acknowledged() > acknowledged) {
            unacknowledged
                    .subList(0, (int) (batch.acknowledged() - acknowledged))
                    .clear();
            acknowledged = batch.acknowledged();
        }
        transmitted = batch.missing() ? acknowledged : Math.max(transmitted, acknowledged);
        List<Message> messages = batch.messages();
        long end = batch.skipped() + messages.size();
        announced = Math.max(announced, end);
        for (; received >= batch.skipped() && received < end; received++) {
            handler.accept(messages.get((int) (received - batch.skipped())));
        }
    }
}
