import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.util.*;
import jp.lang.RemoteError;

/** Compiled by javac, as a library is. Each use of the account on node 1 is right or refused. */
public class Plain {
    static void show(Account.Tool tool, Account account) throws Exception {
        try {
            System.out.println(tool.use(account));
        } catch (RemoteError e) {
            System.out.println(e.getMessage());
        }
    }

    static class Locking implements Account.Tool {
        public int use(Account account) {
            synchronized (account) {
                account.notifyAll();
                account.log.add("locked");
                Account.opened *= 2;
                return Thread.holdsLock(account) ? ++account.balance : -1;
            }
        }
    }

    static class Counting implements Account.Tool {
        public int use(Account account) { return account.log.size(); }
    }

    static class Clearing implements Account.Tool {
        public int use(Account account) { account.log.clear(); return 0; }
    }

    static class LockingClass implements Account.Tool {
        public int use(Account account) { synchronized (Account.class) { return 0; } }
    }

    static class Reporting implements Account.Tool {
        public int use(Account account) { System.out.println(System.getProperty("by") + " " + Locale.getDefault()); return 0; }
    }

    public static void main(String[] args) throws Exception {
        Account far = Account.on(1);
        far.balance += 5;
        far.owner += "e";
        System.out.println(far.call(new Locking()) + " " + far.balance + " " + far.owner + " " + Account.opened);
        System.setProperty("by", "library");
        Locale.setDefault(Locale.ITALY);
        far.call(new Reporting());
        Account.keep(new Counting());
        show(Account::callKept, far);

        show(new Locking(), far);
        show(account -> account.call(new LockingClass()), far);
        show(new Counting(), far);
        show(account -> { Account.class.getField("log").set(account, new ArrayList<>()); return 0; }, far);
        VarHandle owner = MethodHandles.lookup().findVarHandle(Account.class, "owner", String.class);
        show(account -> owner.compareAndSet(account, account.owner, "bob") ? 1 : 0, far);
        Account.keep(new Clearing());
        show(Account::callKept, far);
        show(account -> { new ObjectOutputStream(OutputStream.nullOutputStream()).writeObject(account); return 0; }, far);
        Field unsafe = sun.misc.Unsafe.class.getDeclaredField("theUnsafe");
        unsafe.setAccessible(true);
        show(account -> ((sun.misc.Unsafe) unsafe.get(null)).getInt(account, 12L), far);
        show(account -> { System.getProperties().put("list", new ArrayList<>()); return 0; }, far);
    }
}
