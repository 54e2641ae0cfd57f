import java.lang.invoke.MethodHandles;
import java.util.Locale;
import java.util.function.Function;

/** Its class loader sees only the JDK. */
public class Plugin implements Function<Object, Object> {
    static { Locale.setDefault(Locale.ITALY); }

    public Object apply(Object account) {
        try {
            Class<?> type = account.getClass();
            type.getField("balance").setInt(account, 7);
            MethodHandles.lookup().findVarHandle(type, "balance", int.class).getAndAdd(account, 1);
            return type.getField("owner").get(account);
        } catch (ReflectiveOperationException e) {
            return e;
        }
    }
}
