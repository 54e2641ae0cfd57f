package jp.internal.profile;

import jp.gen.Calls;
import jp.internal.cluster.Job;

/** One call of a team or a settled barrier. Its line shows it as one round trip, however many one-way messages it takes. */
public final class OneWayMeter {
    private final CallSiteCounters site;
    private final int node;
    private final long began;
    private long bytes;

    private OneWayMeter(CallSiteCounters site, int node) {
        this.node = node;
        this.site = site;
        began = site.opened(node);
    }

    /** The type is the simple name of a class in {@code jp.sync}. */
    public static OneWayMeter begin(Job job, String type, String method) {
        String operation = "jp.sync." + type + Calls.SEPARATOR + method;
        return new OneWayMeter(NodeCounters.of(job).siteAt(CallerLocator.ofCaller(type), operation, type), job.node());
    }

    public void sent(int frameBytes) {
        bytes += frameBytes;
    }

    public void end() {
        site.closed(node, began, bytes, 0);
    }
}
