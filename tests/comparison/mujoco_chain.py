"""The chain of speed_models.py in MuJoCo:  mujoco_chain.py LINKS Euler|RK4"""

import json
import sys
import time

import mujoco


def chain_text(link_count, integrator):
    """Contacts are off, as they are in the other programs."""
    opened = []
    for index in range(link_count):
        opened.append(
            f'<body pos="{0.4 if index else 0} 0 0">'
            f'<joint axis="{"0 0 1" if index % 2 else "0 1 0"}"/>'
            '<geom type="box" pos="0.2 0 0" size="0.2 0.05 0.05" density="1000"/>'
        )
    return (
        f'<mujoco><option timestep="0.001" gravity="0 -3 -9.81" integrator="{integrator}">'
        '<flag contact="disable"/></option>'
        f"<worldbody>{''.join(opened)}{'</body>' * link_count}</worldbody></mujoco>"
    )


def main():
    link_count, integrator = int(sys.argv[1]), sys.argv[2]
    model = mujoco.MjModel.from_xml_string(chain_text(link_count, integrator))
    data = mujoco.MjData(model)
    began = time.perf_counter()
    mujoco.mj_step(model, data, nstep=1000)
    seconds = time.perf_counter() - began
    mujoco.mj_kinematics(model, data)
    print(json.dumps({"seconds": seconds, "result": list(data.xipos[min(link_count, 5)])}))


if __name__ == "__main__":
    main()
