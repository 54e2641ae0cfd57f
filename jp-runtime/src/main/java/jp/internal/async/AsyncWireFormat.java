package jp.internal.async;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jp.internal.async.outcome.AsyncFailure;
import jp.internal.async.outcome.AsyncMessage;
import jp.internal.async.outcome.AsyncOutcome;
import jp.internal.objects.Handle;
import jp.lang.RemoteError;
import karmi.serial.ValueInput;
import karmi.serial.ValueOutput;

/** The wire form of a sender's messages: a count, then for each a byte of flags, its number and its values. */
final class AsyncWireFormat {
    private static final int OUTCOME = 1;
    private static final int FAILED = 2;
    private static final int MOVED = 4;

    /** A request is like the one before, unless this is set. */
    private static final int NEW_KIND = 8;

    private static final int DAEMON = 16;
    private static final int WANTS_RESULT = 32;
    private static final int ABANDONED = 64;

    /** Of an outcome whose error says so, which a copy of that error does not. */
    private static final int NOT_RUN = 128;

    /** Of an outcome that returns straight from the end of a tree. Only a request can have {@link #NEW_KIND}. */
    private static final int STRAIGHT = NEW_KIND;

    /** Of a request on its way through a tree. Only an outcome can have {@link #FAILED}. */
    private static final int PASSING = FAILED;

    private AsyncWireFormat() {}

    static void write(List<AsyncMessage> messages, ValueOutput out) {
        out.writeInt(messages.size());
        AsyncRequest.Kind last = null;
        for (AsyncMessage message : messages) {
            if (message instanceof AsyncRequest request) {
                write(request, last == null || !isSame(last, request.kind), out);
                last = request.kind;
            } else {
                write((AsyncOutcome) message, out);
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // A remote object's equals would be a call.
    static boolean isSame(AsyncRequest.Kind first, AsyncRequest.Kind second) {
        return first.caller() == second.caller()
                && first.daemon() == second.daemon()
                && first.addressee() == second.addressee()
                && first.operation().equals(second.operation())
                && first.wantsResult() == second.wantsResult();
    }

    private static void write(AsyncRequest request, boolean newKind, ValueOutput out) {
        AsyncRequest.Kind kind = request.kind;
        boolean passing = request.root != AsyncRequest.DIRECT;
        out.writeByte((byte) ((newKind ? NEW_KIND : 0)
                | (kind.daemon() ? DAEMON : 0)
                | (kind.wantsResult() ? WANTS_RESULT : 0)
                | (passing ? PASSING : 0)));
        out.writeLong(request.number);
        if (newKind) {
            out.writeLong(kind.caller());
            out.writeObject(kind.addressee());
            out.writeObject(kind.operation());
        }
        out.writeByte((byte) request.primitives.length);
        for (long bits : request.primitives) {
            out.writeLong(bits);
        }
        out.writeByte((byte) request.objects.length);
        for (Object value : request.objects) {
            out.writeObject(value);
        }
        if (request.objects.length > 0) {
            out.writeLong(request.weight);
        }
        if (passing) {
            out.writeInt(request.destination);
            out.writeInt(request.root);
            out.writeLong(request.firstNumber);
        }
    }

    private static void write(AsyncOutcome outcome, ValueOutput out) {
        boolean notRun = outcome.abandoned && outcome.value instanceof RemoteError error && !error.mayHaveRun();
        out.writeByte((byte) (OUTCOME
                | (notRun ? NOT_RUN : 0)
                | (outcome.failed ? FAILED : 0)
                | (outcome.firstStep >= 0 ? STRAIGHT : 0)
                | (outcome.moved != null ? MOVED : 0)
                | (outcome.abandoned ? ABANDONED : 0)));
        out.writeLong(outcome.number);
        out.writeObject(outcome.value);
        out.writeLong(outcome.weight);
        if (outcome.moved != null) {
            out.writeObject(outcome.moved);
        }
        if (outcome.firstStep >= 0) {
            out.writeInt(outcome.firstStep);
        }
    }

    static List<AsyncMessage> read(ValueInput in) {
        List<AsyncMessage> messages = new ArrayList<>();
        Map<RemoteError, RemoteError> refusals = new HashMap<>();
        AsyncRequest.Kind kind = null;
        for (int left = in.readInt(); left > 0; left--) {
            int flags = in.readByte();
            long number = in.readLong();
            AsyncMessage message;
            if ((flags & OUTCOME) != 0) {
                message = readOutcome(flags, in, refusals);
            } else {
                kind = (flags & NEW_KIND) != 0 ? readKind(flags, in) : Objects.requireNonNull(kind);
                message = readRequest(flags, kind, in);
            }
            message.number = number;
            messages.add(message);
        }
        return messages;
    }

    private static AsyncRequest.Kind readKind(int flags, ValueInput in) {
        return new AsyncRequest.Kind(
                in.readLong(),
                (flags & DAEMON) != 0,
                Objects.requireNonNull(in.readObject()),
                (String) Objects.requireNonNull(in.readObject()),
                (flags & WANTS_RESULT) != 0);
    }

    private static AsyncRequest readRequest(int flags, AsyncRequest.Kind kind, ValueInput in) {
        int count = Byte.toUnsignedInt(in.readByte());
        long[] primitives = count == 0 ? AsyncRequest.NO_PRIMITIVES : new long[count];
        for (int i = 0; i < count; i++) {
            primitives[i] = in.readLong();
        }
        count = Byte.toUnsignedInt(in.readByte());
        AsyncRequest request =
                new AsyncRequest(kind, primitives, count == 0 ? AsyncRequest.NO_OBJECTS : new Object[count]);
        for (int i = 0; i < count; i++) {
            request.objects[i] = in.readObject();
        }
        if (count > 0) {
            request.weight = in.readLong();
        }
        if ((flags & PASSING) != 0) {
            request.destination = in.readInt();
            request.root = in.readInt();
            request.firstNumber = in.readLong();
        }
        return request;
    }

    private static AsyncOutcome readOutcome(int flags, ValueInput in, Map<RemoteError, RemoteError> refusals) {
        Object value = in.readObject();
        if ((flags & NOT_RUN) != 0 && value instanceof RemoteError copy) {
            value = refusals.computeIfAbsent(
                    copy, same -> AsyncFailure.error(String.valueOf(same.getMessage()), same.getCause(), false));
        }
        AsyncOutcome outcome = new AsyncOutcome((flags & FAILED) != 0, value);
        outcome.weight = in.readLong();
        outcome.abandoned = (flags & ABANDONED) != 0;
        if ((flags & MOVED) != 0) {
            outcome.moved = (Handle) in.readObject();
        }
        if ((flags & STRAIGHT) != 0) {
            outcome.firstStep = in.readInt();
        }
        return outcome;
    }
}
