import java.util.*;

public remote class Account implements java.io.Serializable {
    public static long opened = Long.parseLong("5");
    public int balance = 100;
    public String owner = "ann";
    public List<String> log = new ArrayList<>();

    public static Account on(int node) { return /** @at node */ new Account(); }

    public void run(Runnable work) { work.run(); }

    public int call(Tool tool) throws Exception { return tool.use(this); }

    public interface Tool { int use(Account account) throws Exception; }

    static Tool kept;

    @SuppressWarnings("remote")
    public static void keep(Tool tool) { kept = tool; }

    /** Runs the tool on node 0. */
    public int callKept() throws Exception { return kept.use(this); }
}
