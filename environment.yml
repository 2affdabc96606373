# Binder builds from this file, and needs an exact Python version: given a range, it picks an old one.
name: regcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - anywidget>=0.9.21
  - charset-normalizer>=3.4
  - click>=8.1.7
  - dateparser>=1.2.1
  - filelock>=3.16
  - ipywidgets>=8.1.5
  - jupyterlab>=4.4
  - markdown-it-py>=3.0
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.4.2
  - nbgrader>=0.9.5,<0.10
  - nh3>=0.3.7
  - numpy>=2.0
  - pandas>=2.2.3
  - pathvalidate>=3.2
  - pillow>=10.1
  - psutil>=5.9.8
  - pytimeparse>=1.1.8
  - rich>=13.7
  - scikit-learn>=1.6
  - scipy>=1.13
  - pip
  - pip:
      - -e .
