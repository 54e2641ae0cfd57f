package jp.internal.job;

import java.util.ArrayList;
import java.util.List;
import jp.internal.dump.ThreadDump;
import jp.internal.job.Message.Kind;

/** Answers {@link Kind#DUMP}, on a thread of its own so that the node goes on obeying. */
final class DumpAnswer extends JobThread {
    /** A link carries texts of up to 65,535 bytes, and a character takes up to three. */
    private static final int PIECE = 20_000;

    private final Link control;
    private final long request;

    private DumpAnswer(Link control, long request) {
        super("jp-dump");
        this.control = control;
        this.request = request;
    }

    static void start(Link control, long request) {
        try {
            new DumpAnswer(control, request).start();
        } catch (OutOfMemoryError e) {
            // The launcher asks another node. A dump must not end the job.
        }
    }

    @Override
    public void run() {
        try {
            control.send(Message.of(Kind.DUMPING, request));
            String text = ThreadDump.take();
            List<String> pieces = new ArrayList<>();
            for (int start = 0; start < text.length(); start += PIECE) {
                pieces.add(text.substring(start, Math.min(text.length(), start + PIECE)));
            }
            control.send(new Message(Kind.DUMPED, request, pieces));
        } catch (OutOfMemoryError e) {
            // As in start.
        }
    }
}
