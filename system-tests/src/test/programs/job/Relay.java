// oracle: java
/** The only non-daemon thread hops from node to node, each one ending as soon as it has started the next. */
public class Relay {
    static remote class Stage {
        Stage next;

        void launch(int left) {
            new Thread(() -> {
                if (left == 0) System.out.println("arrived");
                else next.launch(left - 1);
            }).start();
        }
    }

    public static void main(String[] args) {
        Stage[] ring = new Stage[3];
        for (int i = 0; i < 3; i++) ring[i] = /** @at 2 - i */ new Stage();
        for (int i = 0; i < 3; i++) ring[i].next = ring[(i + 1) % 3];
        ring[0].launch(400);
    }
}
