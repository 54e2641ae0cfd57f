import jp.lang.DistributedRuntime;

public remote class Hello {
    void greet(String name) {
        System.out.println("Hello, " + name + ", from node " + DistributedRuntime.getMachineID());
    }
    public static void main(String[] args) {
        for (int i = 0; i < DistributedRuntime.getMachineCnt(); i++) new Hello().greet("world");
    }
}
