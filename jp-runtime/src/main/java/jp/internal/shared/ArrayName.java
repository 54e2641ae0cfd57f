package jp.internal.shared;

/** A shared array as it travels: all that a node needs to make a copy that holds nothing yet. */
record ArrayName(long id, Class<?> type, int length, String site) {}
