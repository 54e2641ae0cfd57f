package jp.internal.profile;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import jp.internal.cluster.Job;
import jp.spi.profile.ProfileSnapshot;
import jp.spi.profile.SourceLocation;

/** The counters as periodic JFR events. Their names and fields are promised. Each has the totals since the node's start. */
final class JfrEvents implements FlightRecorderListener {
    @Category("JavaParty")
    @StackTrace(false)
    @Period("everyChunk")
    abstract static class OfNode extends Event {
        @Label("Node")
        int node = Job.current().node();
    }

    @Name("jp.Calls")
    @Label("Calls")
    @Description("The calls that the program has made on this node")
    static final class Calls extends OfNode {
        @Label("Local Calls")
        long localCalls;

        @Label("Cached Reads")
        long cachedReads;

        @Label("Remote Calls")
        long remoteCalls;

        @Label("Waiting Time")
        @Timespan
        long waitingTime;
    }

    @Name("jp.Traffic")
    @Label("Traffic")
    @Description("This node's round trips to another, with those of the runtime")
    static final class Traffic extends OfNode {
        @Label("Target Node")
        int target;

        @Label("Round Trips")
        long roundTrips;

        @Label("Bytes Sent")
        @DataAmount
        long bytesSent;

        @Label("Bytes Received")
        @DataAmount
        long bytesReceived;
    }

    @Name("jp.SourceLine")
    @Label("Source Line")
    @Description("The remote calls of one operation from one line")
    static final class SourceLine extends OfNode {
        @Label("Method")
        String method = "";

        @Label("File")
        String file = "";

        @Label("Line")
        int line;

        @Label("Callee")
        String callee = "";

        @Label("Remote Calls")
        long remoteCalls;

        @Label("Round Trips")
        long roundTrips;

        @Label("Bytes")
        @DataAmount
        long bytes;

        @Label("Waiting Time")
        @Timespan
        long waitingTime;
    }

    private JfrEvents() {}

    /** Registering an event starts much of JFR, so that waits for the first recording. */
    static void offer() {
        FlightRecorder.addListener(new JfrEvents());
    }

    @Override
    public void recorderInitialized(FlightRecorder recorder) {
        FlightRecorder.addPeriodicEvent(Calls.class, JfrEvents::commitCalls);
        FlightRecorder.addPeriodicEvent(Traffic.class, JfrEvents::commitTraffic);
        FlightRecorder.addPeriodicEvent(SourceLine.class, JfrEvents::commitLines);
    }

    private static void commitCalls() {
        ProfileSnapshot counters = NodeCounters.of(Job.current()).read();
        Calls event = new Calls();
        event.localCalls = counters.localCalls() + counters.cachedReads();
        event.cachedReads = counters.cachedReads();
        event.remoteCalls = counters.remoteCalls();
        event.waitingTime = counters.waitingNanos();
        event.commit();
    }

    private static void commitTraffic() {
        for (ProfileSnapshot.Flow flow : NodeCounters.of(Job.current()).read().flows()) {
            Traffic event = new Traffic();
            event.target = flow.node();
            event.roundTrips = flow.trips();
            event.bytesSent = flow.sent();
            event.bytesReceived = flow.received();
            event.commit();
        }
    }

    private static void commitLines() {
        for (ProfileSnapshot.Line line : NodeCounters.of(Job.current()).read().lines()) {
            SourceLocation place = line.place();
            SourceLine event = new SourceLine();
            event.method = place.isKnown() ? place.type() + "." + place.method() : "";
            event.file = place.file();
            event.line = place.line();
            event.callee = line.callee().title();
            event.remoteCalls = line.calls();
            event.roundTrips = line.trips();
            event.bytes = line.bytes();
            event.waitingTime = line.nanos();
            event.commit();
        }
    }
}
