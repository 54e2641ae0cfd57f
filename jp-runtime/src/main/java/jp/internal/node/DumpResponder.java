package jp.internal.node;

import java.util.ArrayList;
import java.util.List;
import jp.internal.cluster.Job;
import jp.internal.cluster.JobThread;
import jp.internal.dump.ThreadDump;
import jp.spi.control.ControlMessage;
import jp.spi.control.ControlMessage.Kind;
import jp.spi.control.ControlSender;

/** Answers {@link Kind#DUMP}, on a thread of its own so that the node goes on obeying. */
final class DumpResponder extends JobThread {
    /** A link carries texts of up to 65,535 bytes, and a character takes up to three. */
    private static final int PIECE = 20_000;

    private final Job job;
    private final ControlSender control;
    private final long request;

    private DumpResponder(Job job, ControlSender control, long request) {
        super("jp-dump");
        this.job = job;
        this.control = control;
        this.request = request;
    }

    static void start(Job job, ControlSender control, long request) {
        try {
            new DumpResponder(job, control, request).start();
        } catch (OutOfMemoryError e) {
            // The launcher asks another node. A dump must not end the job.
        }
    }

    @Override
    public void run() {
        try {
            control.send(ControlMessage.of(Kind.DUMPING, request));
            String text = ThreadDump.take(job);
            List<String> pieces = new ArrayList<>();
            for (int start = 0; start < text.length(); start += PIECE) {
                pieces.add(text.substring(start, Math.min(text.length(), start + PIECE)));
            }
            control.send(new ControlMessage(Kind.DUMPED, request, pieces));
        } catch (OutOfMemoryError e) {
            // As in start.
        }
    }
}
