package jp.internal.shared.protocol;

/** A shared array as it travels: all that a node needs to make a copy that holds nothing yet. */
public record ArrayName(long id, Class<?> type, int length, String site) {}
