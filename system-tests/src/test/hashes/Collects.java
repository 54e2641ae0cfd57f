/** Gets the agent, and has the collector run. */
public remote class Collects {
    public static void main(String[] args) {
        System.gc();
        System.out.println(Thread.State.NEW.hashCode() == "NEW".hashCode());
    }
}
