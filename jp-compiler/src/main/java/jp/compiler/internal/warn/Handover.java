package jp.compiler.internal.warn;

import jp.compiler.internal.text.Warning;

/** One argument of one remote call, whose copy the receiver changes or keeps. */
final class Handover {
    /**
     * One of the caller's variables, which the receiver changes or reads in its copy.
     *
     * @param picked whether an index chose the object, so that a loop's next round may mean another
     */
    record Part(Handover handover, Ref variable, boolean picked) {}

    final Site argument;
    final String receiver;

    /** Where the receiver changes the copy; the argument itself if it only keeps it. */
    final Site change;

    /** Whether the receiver is a thread. */
    final boolean runs;

    /** Whether the receiver waits for other threads, and so is likely to read what they wrote. */
    final boolean waits;

    Handover(Site argument, String receiver, Site change, boolean runs, boolean waits) {
        this.argument = argument;
        this.receiver = receiver;
        this.change = change;
        this.runs = runs;
        this.waits = waits;
    }

    Finding finding(Warning warning, Site other) {
        return Finding.of(argument, warning, receiver, Site.quote(argument.tree()), other);
    }
}
