#!/bin/sh
# Starts a Slurm of one host, with 8 processors and 4000 MB, on the login host of hosts.sh. Clients need SLURM_CONF.
set -eu
mkdir /run/slurm /run/slurm/state /run/slurm/spool
cd /run/slurm
(umask 077 && head -c 128 /dev/urandom >munge.key)
munged --force --key-file "$PWD/munge.key" --socket "$PWD/munge.socket" --pid-file "$PWD/munge.pid" \
    --log-file "$PWD/munge.log" --seed-file "$PWD/munge.seed"
cat >"$SLURM_CONF" <<-END
	ClusterName=testbed
	SlurmctldHost=login
	SlurmUser=root
	AuthInfo=socket=$PWD/munge.socket
	StateSaveLocation=$PWD/state
	SlurmdSpoolDir=$PWD/spool
	SlurmctldPidFile=$PWD/slurmctld.pid
	SlurmdPidFile=$PWD/slurmd.pid
	SlurmctldLogFile=$PWD/slurmctld.log
	SlurmdLogFile=$PWD/slurmd.log
	ProctrackType=proctrack/linuxproc
	TaskPlugin=task/none
	MailProg=/bin/true
	SlurmdParameters=config_overrides
	SchedulerParameters=batch_sched_delay=0
	SelectType=select/cons_tres
	SelectTypeParameters=CR_CPU_Memory
	DefMemPerCPU=500
	ReturnToService=2
	NodeName=login CPUs=8 RealMemory=4000
	PartitionName=all Nodes=login Default=YES State=UP
END
# Nothing here uses control groups, and the machine's own stay out of sight.
echo CgroupPlugin=cgroup/v1 >cgroup.conf
slurmctld
slurmd
