#!/bin/sh
# Runs a JavaParty program that needs longer than Slurm's time limit. Its arguments are those of javaparty:
#
#     sbatch --nodes 4 --cpus-per-task 16 --time 4:00:00 requeue.sbatch -cp classes Heat --checkpoint state
#
# Five minutes before the limit, Slurm sends SIGUSR1. The program sees Checkpoint.requested(), saves, and exits with
# status 75. The job then goes back into the queue, and its next run resumes from the checkpoint.
#
#SBATCH --signal=USR1@300
#SBATCH --requeue
#SBATCH --open-mode=append

srun javaparty "$@"
status=$?
if [ "$status" = 75 ]; then
    exec scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
