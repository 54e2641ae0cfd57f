package jp.internal.shared.protocol;

import java.util.List;

/**
 * What one node tells another at a time. Batches may be lost, repeated or overtake each other.
 *
 * @param acknowledged how many of the receiver's messages the sender has applied
 * @param missing whether the sender knows of later ones, which it wants again
 * @param skipped how many of the sender's messages come before these
 */
public record MessageBatch(long acknowledged, boolean missing, long skipped, List<Message> messages) {}
