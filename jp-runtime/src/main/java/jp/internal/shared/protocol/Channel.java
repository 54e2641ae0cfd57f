package jp.internal.shared.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One node's end of an ordered stream of messages to and from another node, carried by {@link MessageBatch}es. */
final class Channel {
    /** @param serial its place among the messages that this node has sent on all channels */
    record Queued(long serial, Message message) {}

    /** Not a deque, which loses its elements if it has no memory to grow. */
    final List<Queued> unacknowledged = new ArrayList<>();

    /** The serial of the last message that {@link Message.Kind#isNotice}. */
    long lastNotice = -1;

    /** Whether a batch has come that no reply acknowledged. */
    boolean owesAcknowledgement;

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

    MessageBatch take() {
        List<Queued> messages = unacknowledged.subList((int) (transmitted - acknowledged), unacknowledged.size());
        MessageBatch batch = MessageBatch.of(received, hasGap(), transmitted, messages);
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
