package reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import karmi.reference.Skeleton;
import karmi.reference.spi.MemoryContext;
import karmi.transport.CallException;
import org.junit.jupiter.api.Test;

class MemoryContextTest {
    private static final long[] HALF = {Double.doubleToRawLongBits(0.5)};
    private static final Object[] TEXT = {"abc"};

    private final MemoryContext context = new MemoryContext();
    private int runs;

    /** As for {@code float scale(double, String)}. */
    private final Skeleton scale = (target, call) -> {
        double factor = call.readDouble();
        String text = (String) call.readObject();
        call.closeReceiveCall();
        runs++;
        call.openSendResult();
        call.writeFloat((float) factor * text.length());
        call.closeSendResult();
    };

    @Test
    void allFormsOfArgumentsGiveTheSameResult() throws Throwable {
        context.takeBoxed(new Object[] {0.5, "abc"});
        context.dispatch(scale, null, null);
        assertThat(context.result()).isEqualTo(1.5f);
        for (String signature : new String[] {"DLF", null}) {
            context.takeFrom(HALF, TEXT);
            context.dispatch(scale, null, signature);
            assertThat(context.resultBits()).isEqualTo(Float.floatToRawIntBits(1.5f));
            assertThat(context.result()).isEqualTo(1.5f);
            assertThat(context.hasObjectResult()).isFalse();
        }
    }

    @Test
    void argumentsThatDoNotFitFailBeforeTheMethodRuns() {
        for (Object[] arguments : new Object[][] {{0.5f, "abc"}, {null, "abc"}, {0.5}, {0.5, "abc", 1}}) {
            context.takeBoxed(arguments);
            assertThatThrownBy(() -> context.dispatch(scale, null, null)).isInstanceOf(CallException.class);
        }
        for (String signature : new String[] {"JLF", "DF"}) {
            context.takeFrom(HALF, TEXT);
            assertThatThrownBy(() -> context.dispatch(scale, null, signature)).isInstanceOf(CallException.class);
        }
        assertThat(runs).isZero();
    }

    @Test
    void bridgeTakesAndGivesPrimitivesInBoxes() throws Throwable {
        context.takeFrom(new long[] {20}, new Object[0]);
        context.dispatch((target, call) -> call.writeObject((Integer) call.readObject() + 1), null, "II");
        assertThat(context.resultBits()).isEqualTo(21);
    }

    @Test
    void voidCallDoesNotGiveTheResultOfTheOneBefore() throws Throwable {
        context.takeBoxed(new Object[0]);
        context.dispatch((target, call) -> call.writeObject("abc"), null, null);
        assertThat(context.hasObjectResult()).isTrue();
        context.dispatch((target, call) -> {}, null, null);
        assertThat(context.result()).isNull();
    }
}
