package jp.launcher.internal.streams;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;

/** Lets a job that is started again read this process's standard input again, if that is a file. Its children share the position. */
public final class RestartedInput {
    private final FileChannel input = new FileInputStream(FileDescriptor.in).getChannel();
    private final long start = positionOf(input);

    /** Negative for a pipe or a terminal. */
    static long positionOf(FileChannel input) {
        try {
            return input.position();
        } catch (IOException e) {
            return -1;
        }
    }

    /** Returns whether the input is now where it was when this object was made. */
    public boolean rewind() {
        try {
            return start >= 0 && input.position(start).position() == start;
        } catch (IOException e) {
            return false;
        }
    }
}
