package systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.ArrayReference;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.Location;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.LocatableEvent;
import com.sun.jdi.event.VMStartEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.StepRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Drives a node through JDI as an IDE does. A line is named by the comment at its end. */
final class Debugger {
    private static final String LISTENING = "Listening for transport dt_socket at address: ";
    private static final int PATIENCE_MILLIS = 90_000;

    private final VirtualMachine node;
    private final String sourceName;
    private final List<String> lines;
    private ThreadReference thread;

    /** Attaches to the job's node that waits, and leaves it waiting. */
    Debugger(Running job, Path source) throws Exception {
        sourceName = source.getFileName().toString();
        lines = Files.readAllLines(source);
        job.awaitOutput(LISTENING);
        String port = job.awaitOutput("\n").lines().findFirst().orElseThrow().substring(LISTENING.length());
        AttachingConnector socket = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.name().endsWith("SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> address = socket.defaultArguments();
        address.get("hostname").setValue("127.0.0.1");
        address.get("port").setValue(port);
        node = socket.attach(address);
        next(VMStartEvent.class);
    }

    /** Sets the only breakpoint, in a class that is not loaded yet, at the line's first location as {@code jdb} does. */
    void runTo(String className, String comment) throws Exception {
        ClassPrepareRequest loading = node.eventRequestManager().createClassPrepareRequest();
        loading.addClassFilter(className);
        ReferenceType type = resumeUntil(loading, ClassPrepareEvent.class).referenceType();
        int line = 1
                + IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).endsWith("// " + comment))
                        .findFirst()
                        .orElseThrow();
        Location location = type.locationsOfLine(line).get(0);
        thread = resumeUntil(node.eventRequestManager().createBreakpointRequest(location), LocatableEvent.class)
                .thread();
    }

    /** Steps with filters for the JDK and for synthetic methods, and gives the line that it stops on. */
    String step(int depth) throws Exception {
        StepRequest step = node.eventRequestManager().createStepRequest(thread, StepRequest.STEP_LINE, depth);
        List.of("java.*", "javax.*", "jdk.*", "sun.*", "com.sun.*").forEach(step::addClassExclusionFilter);
        Location stop = resumeUntil(step, LocatableEvent.class).location();
        if (stop.method().isSynthetic()) {
            return step(StepRequest.STEP_OUT);
        }
        assertThat(stop.sourceName()).as("%s", stop).isEqualTo(sourceName);
        return lines.get(stop.lineNumber() - 1).replaceFirst(".*// ", "");
    }

    String variable(String name) throws Exception {
        StackFrame frame = thread.frame(0);
        return frame.getValue(frame.visibleVariableByName(name)).toString();
    }

    String elements(String array) throws Exception {
        StackFrame frame = thread.frame(0);
        return ((ArrayReference) frame.getValue(frame.visibleVariableByName(array)))
                .getValues()
                .toString();
    }

    String field(String name) throws Exception {
        ObjectReference self = thread.frame(0).thisObject();
        return self.getValue(self.referenceType().fieldByName(name)).toString();
    }

    void resume() {
        node.resume();
    }

    private <T extends Event> T resumeUntil(EventRequest request, Class<T> kind) throws Exception {
        request.enable();
        node.resume();
        T event = next(kind);
        node.eventRequestManager().deleteEventRequest(request);
        return event;
    }

    private <T extends Event> T next(Class<T> kind) throws Exception {
        EventSet events = node.eventQueue().remove(PATIENCE_MILLIS);
        assertThat(events).as("a " + kind.getSimpleName()).isNotNull();
        return kind.cast(events.iterator().next());
    }
}
