package karmi.reference.internal.aggregation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import karmi.reference.spi.CallMeter;
import karmi.reference.spi.aggregation.ScriptTerm;
import karmi.reference.spi.analysis.QuietMethodCheck;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;
import org.jspecify.annotations.Nullable;

/**
 * The messages of a chunk, at its sender. The request has an array of primitives and one of references. In the first, each
 * call has its number, which is inverted if its target's object number follows, and then its arguments.
 */
final class ChunkRoundTrip extends ScriptRoundTrip {
    /** How many calls have returned. */
    int done;

    /** Whether the server stopped because the last of those is not {@link QuietMethodCheck}. */
    boolean noisy;

    /** What the next one threw. */
    @Nullable
    Throwable failure;

    /** Whether its stack trace still lacks the caller's frames. */
    boolean failedAtServer;

    private final ParsedScript script;
    private final ChunkBuffer calls;
    private final boolean fragile;

    ChunkRoundTrip(ParsedScript script, ChunkBuffer calls, boolean fragile) {
        this.script = script;
        this.calls = calls;
        this.fragile = fragile;
    }

    @Override
    void write(ValueOutput request) {
        request.writeInt(calls.size());
        request.writeBoolean(fragile);
        long[] bits = calls.scratch();
        List<@Nullable Object> references = new ArrayList<>();
        int length = 0;
        for (int call = 0; call < calls.size(); call++) {
            length = append(call, bits, length, references);
        }
        request.writeObject(Arrays.copyOf(bits, length));
        request.writeObject(references.toArray());
    }

    private int append(int call, long[] bits, int start, List<@Nullable Object> references) {
        int at = start;
        int number = calls.numberOf(call);
        if (call == 0 || calls.objectNumberOf(call) != calls.objectNumberOf(call - 1)) {
            bits[at++] = ~number;
            bits[at++] = calls.objectNumberOf(call);
        } else {
            bits[at++] = number;
        }
        ParsedScript.Layout layout = script.layoutOf(number);
        for (int i = 0; i < layout.primitives(); i++) {
            bits[at++] = calls.bitsOf(call, i);
        }
        for (int i = layout.targets(); i < layout.references(); i++) {
            references.add(calls.referenceOf(call, i));
        }
        return at;
    }

    @Override
    void read(ValueInput reply) {
        done = reply.readInt();
        noisy = reply.readBoolean();
        failure = (Throwable) reply.readObject();
        failedAtServer = true;
    }

    @Override
    void tell(CallMeter meter) {
        ScriptTerm first = script.terms[script.calls[calls.numberOf(0)]];
        meter.carried(first.operation(), failure == null ? done : done + 1);
    }

    @Override
    void fail(Throwable thrown) {
        done = Math.min(done, calls.size() - 1);
        noisy = false;
        failure = thrown;
        failedAtServer = false;
    }
}
