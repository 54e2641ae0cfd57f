package jp.lang;

/** Marks a remote class whose objects must stay on the node where they were made. */
public interface Resident {}
