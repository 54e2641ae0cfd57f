import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.lang.reflect.*;
import java.net.*;
import java.nio.file.Path;
import java.util.*;
import java.util.function.Function;
import jp.lang.RemoteError;

/** Uses an account on node 1 from an isolated class loader, and through calls that are themselves reflective. */
@SuppressWarnings({"remote", "unchecked"})
public class Indirect {
    interface Use { Object run() throws Throwable; }

    static void show(Use use) {
        try {
            System.out.println(use.run());
        } catch (Throwable thrown) {
            while (!(thrown instanceof RemoteError) && thrown.getCause() != null) thrown = thrown.getCause();
            System.out.println(thrown.getMessage().replaceFirst(", and not through.*", "."));
        }
    }

    public static void main(String[] args) throws Exception {
        Account far = Account.on(1), near = Account.on(0);
        ClassLoader isolated = new URLClassLoader(new URL[] {Path.of(args[0]).toUri().toURL()}, null);
        var plugin = (Function<Object, Object>) isolated.loadClass("Plugin").getConstructor().newInstance();
        System.out.println(plugin.apply(far) + " " + far.balance);
        far.run(() -> System.out.println(Locale.getDefault()));

        Field balance = Account.class.getField("balance");
        Method get = Field.class.getMethod("get", Object.class);
        Method invoke = Method.class.getMethod("invoke", Object.class, Object[].class);
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        for (Account account : List.of(near, far)) {
            show(() -> get.invoke(balance, account));
            show(() -> invoke.invoke(get, balance, new Object[] {account}));
            show(() -> lookup.unreflect(get).invoke(balance, account));
            show(() -> lookup.findVirtual(Field.class, "getInt", methodType(int.class, Object.class)).invoke(balance, account));
            show(() -> lookup.bind(balance, "setInt", methodType(void.class, Object.class, int.class)).invoke(account, 1));
            show(() -> new java.beans.Expression(balance, "get", new Object[] {account}).getValue());
        }
        show(() -> get.invoke(Account.class.getField("opened"), (Object) null));
        show(() -> MethodHandles.Lookup.class.getMethod("unreflectGetter", Field.class).invoke(lookup, balance));
        show(() -> Locale.class.getMethod("setDefault", Locale.class).invoke(null, Locale.US));
        show(() -> String.class.getMethod("length").invoke("other methods are left alone"));
        show(() -> Arrays.stream(Account.class.getDeclaredFields()).map(Field::getName).toList());
    }
}
