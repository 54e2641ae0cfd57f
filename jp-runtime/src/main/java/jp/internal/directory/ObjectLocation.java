package jp.internal.directory;

/**
 * Where an object lives, or once lived.
 *
 * @param moves how often it had moved by then, which orders what nodes know of it
 */
public record ObjectLocation(int node, long moves) {}
