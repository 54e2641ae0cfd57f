/** Takes a kernel, its size, its steps and a number of runs. Each run's time includes filling the arrays and summing the result. */
public class Solve {
    static final int WORKERS = 2;

    static double solve(String kernel, int size, int steps) throws InterruptedException {
        return switch (kernel) {
            case "Relaxation" -> RelaxationMain.solve(size, steps, WORKERS);
            case "Stencil" -> StencilMain.solve(size, steps, WORKERS);
            case "Forces" -> ForcesMain.solve(size, steps, WORKERS);
            case "Gradients" -> GradientsMain.solve(size, steps, WORKERS);
            case "Elimination" -> EliminationMain.solve(size, steps, WORKERS);
            case "Statics" -> StaticsMain.solve(size, steps, WORKERS);
            default -> throw new IllegalArgumentException(kernel);
        };
    }

    public static void main(String[] args) throws InterruptedException {
        for (int run = 0; run < Integer.parseInt(args[3]); run++) {
            long start = System.nanoTime();
            double result = solve(args[0], Integer.parseInt(args[1]), Integer.parseInt(args[2]));
            System.out.println((System.nanoTime() - start) + " " + result);
        }
    }
}
